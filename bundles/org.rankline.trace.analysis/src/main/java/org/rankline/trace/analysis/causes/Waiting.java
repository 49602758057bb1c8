package org.rankline.trace.analysis.causes;

import java.util.Arrays;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Some of the waiting in a span: the exact waits or the bounds, perhaps without some of them. */
public final class Waiting {
  /** Picks waits. */
  public interface Filter {
    boolean takes(int timeline, long number);
  }

  final TimeRange range;
  private final Waits waits;
  private final boolean bounds;
  private final Filter filter;
  private final TimeRange[] parts;
  private final long[] partEnds;
  private final boolean[] inSpan;
  private final long[] byTimeline;

  /** The waits that the filter takes, of the bounds or else of the exact ones. */
  public Waiting(
      Overview overview, Waits waits, Span span, boolean bounds, Filter filter, Progress progress) {
    this.waits = waits;
    this.bounds = bounds;
    this.filter = filter;
    range = span.range();
    parts = span.parts().toArray(TimeRange[]::new);
    partEnds = Arrays.stream(parts).mapToLong(TimeRange::to).toArray();
    inSpan = new boolean[overview.timelines().size()];
    byTimeline = new long[inSpan.length];
    boolean none = bounds && waits.coverage.bounded().isEmpty();
    Parallel.forEach(
        inSpan.length,
        timeline -> {
          progress.checkCancelled();
          inSpan[timeline] = span.has(overview.timelines().get(timeline).process());
          long sum = 0;
          long end = none ? 0 : waits.end(timeline);
          for (long at = waits.firstEndingAfter(timeline, range.from());
              at < end && waits.enter(at) < range.to();
              at++) {
            sum += nanos(timeline, at);
          }
          byTimeline[timeline] = sum;
        });
  }

  /** Whether these are upper bounds. */
  public boolean atMost() {
    return bounds;
  }

  public long total() {
    return Arrays.stream(byTimeline).sum();
  }

  /** That of one timeline. */
  public long of(int timeline) {
    return byTimeline[timeline];
  }

  /** How much of a wait belongs to it. */
  long nanos(int timeline, long number) {
    return waits.isBound(number) == bounds && filter.takes(timeline, number)
        ? inSpan(timeline, number)
        : 0;
  }

  /** How much of any wait lies in the span. */
  long inSpan(int timeline, long number) {
    if (!inSpan[timeline]) {
      return 0;
    }
    if (parts.length == 1) {
      return waits.timeIn(timeline, number, parts[0].from(), parts[0].to());
    }
    long enter = waits.enter(number);
    long until = waits.until(number);
    int found = Arrays.binarySearch(partEnds, enter);
    long sum = 0;
    for (int i = found >= 0 ? found + 1 : -found - 1;
        i < parts.length && parts[i].from() < until;
        i++) {
      sum += waits.timeIn(timeline, number, parts[i].from(), parts[i].to());
    }
    return sum;
  }
}
