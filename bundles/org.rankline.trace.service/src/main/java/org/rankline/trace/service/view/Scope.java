package org.rankline.trace.service.view;

import java.util.BitSet;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/**
 * The part of a trace that figures are taken over.
 *
 * @param timelines never changed; empty for all of them
 */
public record Scope(TimeRange range, BitSet timelines) {
  public static final Scope WHOLE = new Scope(TimeRange.ALL, new BitSet());

  /** All timelines in a range. */
  public static Scope of(TimeRange range) {
    return new Scope(range, new BitSet());
  }

  /** Its timelines, in order. */
  public int[] timelines(Overview overview) {
    return (timelines.isEmpty()
            ? IntStream.range(0, overview.timelines().size())
            : timelines.stream())
        .toArray();
  }

  /** The nanoseconds of the run in this scope, summed over its timelines. */
  public double capacity(Overview overview) {
    return (double) length(overview)
        * (timelines.isEmpty() ? overview.threads() : timelines.cardinality());
  }

  private long length(Overview overview) {
    return Math.max(
        0, Math.min(range.to(), end(overview)) - Math.max(range.from(), start(overview)));
  }

  /** Samples may lie before the first drawable and after the last. */
  private static long start(Overview overview) {
    return overview.samples() > 0 ? overview.extent().from() : overview.start();
  }

  /** With a state that never ended, the extent has room that is no part of the run. */
  private static long end(Overview overview) {
    boolean exact = overview.oddities().getOrDefault(Oddity.UNFINISHED_STATE, 0L) == 0;
    return overview.samples() > 0 && exact ? overview.extent().to() - 1 : overview.end();
  }

  /** Whether its figures lack calls that were made after the timeline had stopped. */
  public boolean isUnderstated(Overview overview) {
    return overview.isUnderstated(range);
  }

  /** Whether its figures hold calls that were made after the timeline had stopped. */
  public boolean outlastsTimeline(Overview overview) {
    return overview.stopped().isPresent() && overview.isWhole(range);
  }

  /** What a reader of its figures must know of a recording that stopped early. */
  public Optional<String> caveat(Overview overview) {
    if (isUnderstated(overview)) {
      return Optional.of(
          "The timeline stops before the end of this range, so these figures are lower bounds.");
    }
    return outlastsTimeline(overview) && overview.untimedCalls() > 0
        ? Optional.of(
            "The totals include "
                + Phrases.counted(overview.untimedCalls(), "call that is", "calls that are")
                + " not on the timeline.")
        : Optional.empty();
  }

  /** Such as "12.40 ms from 200.0 ms, 4 of 16 timelines". */
  public String describe(Overview overview) {
    String from = range.from() <= start(overview) ? "" : " from " + Times.duration(range.from());
    String rows =
        timelines.isEmpty()
            ? "all ranks"
            : timelines.cardinality() == 1
                ? overview.label(timelines.nextSetBit(0))
                : String.format(
                    Locale.ROOT,
                    "%,d of %,d timelines",
                    timelines.cardinality(),
                    overview.timelines().size());
    return (outlastsTimeline(overview) ? "The whole run" : Times.duration(length(overview)) + from)
        + ", "
        + rows;
  }
}
