package org.rankline.cli.trace;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.Callable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.Csv;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rankline dump}. */
@Command(
    customSynopsis = "rankline dump TRACE... [OPTION...]",
    description = "Prints a trace's states, events and arrows as CSV.",
    footer = {
      "  # Everything",
      "  rankline dump run.clog2 > run.csv",
      "  # The messages of one tenth of a second",
      "  rankline dump run.clog2 --from 0.2 --to 0.3 | grep ^arrow"
    })
public final class DumpCommand implements Callable<Integer> {
  private static final String HEADER = "kind,category,process,thread,start,end,peer,tag,bytes,info";
  private static final int CHARS_AT_ONCE = 1 << 16;

  /** A table, at its next record. */
  private record Head(DrawableKind kind, Cursor cursor) {}

  private final Terminal terminal;
  private final StringBuilder pending = new StringBuilder();

  @Mixin private TraceInput input;
  @Mixin private RangeOptions options;
  @Mixin private ClockOption clock;

  public DumpCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    return input.with(terminal, clock.chosen(), this::dump);
  }

  private int dump(Query query) throws IOException {
    query.verify();
    TimeRange range = options.range(TimeRange.ALL);
    Csv csv = new Csv(pending, HEADER.split(","));
    PriorityQueue<Head> heads =
        new PriorityQueue<>(
            Comparator.comparingLong((Head head) -> head.cursor().start())
                .thenComparing(Head::kind));
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      for (DrawableKind kind :
          List.of(DrawableKind.STATES, DrawableKind.EVENTS, DrawableKind.ARROWS)) {
        advance(new Head(kind, query.cursor(timeline, kind, range)), heads);
      }
      while (!heads.isEmpty()) {
        Head head = heads.poll();
        write(query.overview(), timeline, head, csv);
        advance(head, heads);
        if (pending.length() >= CHARS_AT_ONCE) {
          flush();
        }
      }
    }
    flush();
    return 0;
  }

  private static void advance(Head head, PriorityQueue<Head> heads) {
    if (head.cursor().next()) {
      heads.add(head);
    }
  }

  private static void write(Overview overview, int timeline, Head head, Csv csv)
      throws IOException {
    Cursor at = head.cursor();
    Timeline row = overview.timelines().get(timeline);
    boolean arrow = head.kind() == DrawableKind.ARROWS;
    boolean labelled = arrow && InfoCommand.hasTagsAndSizes(overview);
    csv.row(
        arrow ? "arrow" : head.kind() == DrawableKind.STATES ? "state" : "event",
        overview.categories().get(at.category()).name(),
        row.process(),
        row.thread(),
        Times.seconds(arrow ? at.sent() : at.start()),
        Times.seconds(arrow ? at.received() : at.end()),
        arrow ? overview.timelines().get(at.peer()).process() : null,
        labelled ? at.tag() : null,
        labelled ? at.number() : null,
        at.info());
  }

  private void flush() throws IOException {
    terminal.out().append(pending);
    pending.setLength(0);
    if (terminal.out().checkError()) {
      throw new IOException("the output could not be written");
    }
  }
}
