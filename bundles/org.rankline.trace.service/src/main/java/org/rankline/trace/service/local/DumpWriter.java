package org.rankline.trace.service.local;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.rankline.core.Csv;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.TraceRequest.DumpPage;
import org.rankline.trace.service.TraceRequest.DumpPosition;

/** Writes one page of a trace's states, events and arrows as CSV. */
final class DumpWriter {
  private static final String HEADER = "kind,category,process,thread,start,end,peer,tag,bytes,info";
  private static final int PAGE_CHARS = 1 << 20;
  private static final Comparator<Head> ORDER =
      Comparator.comparingLong((Head head) -> head.cursor().start()).thenComparing(Head::kind);

  private final Query query;
  private final Overview overview;
  private final TimeRange range;
  private final StringBuilder text = new StringBuilder();
  private final Csv csv;

  /** A table, at its next record. */
  private record Head(DrawableKind kind, Cursor cursor) {}

  DumpWriter(Query query, TimeRange range) throws IOException {
    this.query = query;
    this.range = range;
    overview = query.overview();
    csv = new Csv(text, HEADER.split(","));
  }

  DumpPage page(DumpPosition from, Progress progress) throws IOException {
    if (!from.equals(DumpPosition.FIRST)) {
      text.setLength(0);
    }
    Optional<DumpPosition> next = Optional.empty();
    for (int timeline = from.timeline();
        next.isEmpty() && timeline < overview.timelines().size();
        timeline++) {
      progress.checkCancelled();
      next =
          write(timeline == from.timeline() ? from : new DumpPosition(timeline, Long.MIN_VALUE, 0));
    }
    return new DumpPage(text.toString(), next);
  }

  /** Writes the rest of a timeline, or returns where the page became full. */
  private Optional<DumpPosition> write(DumpPosition from) throws IOException {
    TimeRange rest = new TimeRange(Math.max(range.from(), from.start()), range.to());
    PriorityQueue<Head> heads = new PriorityQueue<>(ORDER);
    for (DrawableKind kind :
        List.of(DrawableKind.STATES, DrawableKind.EVENTS, DrawableKind.ARROWS)) {
      advance(new Head(kind, query.cursor(from.timeline(), kind, rest)), heads);
    }
    long start = Long.MIN_VALUE;
    long passed = 0;
    while (!heads.isEmpty()) {
      Head head = heads.poll();
      passed = head.cursor().start() == start ? passed + 1 : 0;
      start = head.cursor().start();
      if (start > from.start() || start == from.start() && passed >= from.passed()) {
        if (text.length() >= PAGE_CHARS) {
          return Optional.of(new DumpPosition(from.timeline(), start, passed));
        }
        row(from.timeline(), head);
      }
      advance(head, heads);
    }
    return Optional.empty();
  }

  private static void advance(Head head, PriorityQueue<Head> heads) {
    if (head.cursor().next()) {
      heads.add(head);
    }
  }

  private void row(int timeline, Head head) throws IOException {
    Cursor at = head.cursor();
    Timeline row = overview.timelines().get(timeline);
    boolean arrow = head.kind() == DrawableKind.ARROWS;
    boolean labelled = arrow && overview.hasEnvelopes();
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
}
