package org.rankline.trace.service.local;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.search.SearchPosition;

/** Finds the runs of samples whose contexts pass a test. */
record SampleFinder(Query query, IntPredicate test, Progress progress) {
  /** In a {@link SearchPosition}, samples come after all tables of drawables. */
  static final int TABLE = DrawableKind.values().length;

  private static final int CHECK_EVERY = 1 << 14;

  /** Where the nearest run after or before a position begins. It does not go round the end. */
  Optional<SearchPosition> nearest(BitSet timelines, SearchPosition from, boolean forward) {
    int step = forward ? 1 : -1;
    SearchPosition best = null;
    for (int timeline : timelines.stream().toArray()) {
      Samples samples = query.samples(timeline);
      for (int at = Math.min(samples.count() - 1, samples.firstEndingAfter(from.start()));
          at >= 0 && at < samples.count();
          at += step) {
        check(at);
        if (best != null && step * Long.compare(samples.start(at), best.start()) > 0) {
          break;
        }
        if (beginsRun(samples, at)) {
          SearchPosition here = new SearchPosition(samples.start(at), timeline, TABLE, at);
          if (step * here.compareTo(from) > 0
              && (best == null || step * here.compareTo(best) < 0)) {
            best = here;
          }
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private boolean beginsRun(Samples samples, int at) {
    return test.test(samples.context(at))
        && !(SampleRun.joins(samples, at) && test.test(samples.context(at - 1)));
  }

  /** The run that begins with this sample. */
  SampleRun runAt(int timeline, int sample) {
    return SampleRun.around(timeline, query.samples(timeline), sample, test, Integer.MAX_VALUE);
  }

  /** The run with most time in the range. */
  Optional<SampleRun> longest(int[] timelines, TimeRange range) {
    SampleRun best = null;
    long longest = 0;
    for (int timeline : timelines) {
      Samples samples = query.samples(timeline);
      for (int at = samples.firstEndingAfter(range.from());
          at < samples.count() && samples.start(at) < range.to();
          at++) {
        check(at);
        if (test.test(samples.context(at))) {
          SampleRun run = runAt(timeline, at);
          at = run.last();
          long length =
              Math.min(range.to(), samples.time(at))
                  - Math.max(range.from(), samples.start(run.first()));
          if (length > longest) {
            longest = length;
            best = run;
          }
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private void check(int sample) {
    if (sample % CHECK_EVERY == 0) {
      progress.checkCancelled();
    }
  }
}
