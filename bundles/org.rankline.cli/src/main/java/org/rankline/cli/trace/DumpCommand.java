package org.rankline.cli.trace;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.TraceRequest.Dump;
import org.rankline.trace.service.TraceRequest.DumpPage;
import org.rankline.trace.service.TraceRequest.DumpPosition;
import org.rankline.trace.service.TraceSnapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rankline dump}. */
@Command(
    customSynopsis = "rankline dump TRACE... [OPTION...]",
    description = "Prints a trace's states, events and arrows as CSV.",
    footer = {
      "  # Everything",
      "  rankline dump run.rankline > run.csv",
      "  # The messages of one tenth of a second",
      "  rankline dump run.rankline --from 0.2 --to 0.3 | grep ^arrow"
    })
public final class DumpCommand implements Callable<Integer> {
  private final Terminal terminal;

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

  private int dump(TraceSnapshot trace) throws IOException {
    TimeRange range = options.range(TimeRange.ALL);
    Optional<DumpPosition> next = Optional.of(DumpPosition.FIRST);
    while (next.isPresent()) {
      DumpPage page = trace.ask(new Dump(range, next.get()), terminal.progress());
      terminal.out().write(page.csv());
      if (terminal.out().checkError()) {
        throw new IOException("the output could not be written");
      }
      next = page.next();
    }
    return 0;
  }
}
