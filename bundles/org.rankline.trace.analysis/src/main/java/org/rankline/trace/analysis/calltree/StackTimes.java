package org.rankline.trace.analysis.calltree;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** Times by call stack: MPI calls exactly, below their sites, and the rest from samples. */
final class StackTimes implements TimeSource {
  /** Fewer samples than this are too uncertain to correct a poll's time. */
  private static final int ENOUGH_SAMPLES = 20;

  private final CallPaths paths;
  private final SampleFit fit;
  private final ContextTimes times = new ContextTimes();
  private final SparseSums bySite = new SparseSums();
  private final SparseSums sampled = new SparseSums();

  StackTimes(CallPaths paths) {
    this.paths = paths;
    fit = new SampleFit(paths);
  }

  @Override
  public void read(Query query, int timeline, TimeRange range, long room, Sink sink) {
    times.clear();
    fit.clear();
    query.addContextTimes(timeline, range, times);
    SparseSums states = ownTimes(query, timeline, range);
    boolean unsampled = query.samples(timeline).count() == 0;
    SparseSums calls =
        only(
            states,
            kind -> unsampled || kind == Procedure.Kind.MPI || kind == Procedure.Kind.TRACER);
    if (collectSamples() >= ENOUGH_SAMPLES) {
      shortenPolls(calls, sampled.totalNanos() + calls.totalNanos() - room);
    }
    long left = Math.max(0, room - readCalls(calls, sink));
    left -= readSamples(left, sink);
    // Samples may tell of some of the time between polls, and then come first.
    SparseSums idle = only(states, kind -> !unsampled && kind == Procedure.Kind.IDLE);
    for (int i = 0; i < idle.size(); i++) {
      long nanos = Math.min(left, idle.nanos(idle.key(i)));
      sink.add(paths.call(0, idle.key(i)), nanos, 0, 0);
      left -= nanos;
    }
  }

  private SparseSums only(SparseSums states, Predicate<Procedure.Kind> wanted) {
    SparseSums kept = new SparseSums();
    for (int i = 0; i < states.size(); i++) {
      int category = states.key(i);
      if (wanted.test(paths.kindOf(category))) {
        kept.add(category, states.nanos(category), states.count(category));
      }
    }
    return kept;
  }

  /** Returns their time. */
  private long readCalls(SparseSums own, Sink sink) {
    bySite.clear();
    times.forEach(
        (site, category, nanos, count) -> {
          if (category != ContextTimes.SAMPLES && own.has(category)) {
            bySite.add(category, nanos, count);
          }
        });
    times.forEach(
        (site, category, nanos, count) -> {
          if (category != ContextTimes.SAMPLES && own.has(category)) {
            // A site has a call's whole length, which is too much if other calls lie in it.
            long part = fitted(nanos, bySite.nanos(category), own.nanos(category));
            int path = paths.call(site, category);
            sink.add(path, part, 0, count);
            fit.addCalls(path, part, count, paths.polls(category));
          }
        });
    for (int i = 0; i < own.size(); i++) {
      int category = own.key(i);
      long nanos = Math.max(0, own.nanos(category) - bySite.nanos(category));
      long count = own.count(category) - bySite.count(category);
      if (nanos > 0 || count > 0) {
        sink.add(paths.call(0, category), nanos, 0, count);
      }
    }
    return own.totalNanos();
  }

  /** By category, the exclusive time and the count of the states on the timeline. */
  private SparseSums ownTimes(Query query, int timeline, TimeRange range) {
    Overview overview = query.overview();
    SparseSums own = new SparseSums();
    for (Tally tally : query.profile(range, new int[] {timeline}, Progress.NONE)) {

      if (tally.count() > 0 && overview.categories().get(tally.category()).shape() == Shape.STATE) {
        own.add(tally.category(), tally.exclusive(), tally.count());
      }
    }
    if (overview.isWhole(range)) {
      for (Tally tally : query.untimed(timeline)) {
        if (own.has(tally.category())) {
          own.add(tally.category(), -tally.exclusive(), -tally.count());
        }
      }
    }
    return own;
  }

  /**
   * In a tight loop, a poll's measured time holds the end of the work before it, such as a load
   * that is still on its way. The samples see that work where it is, as perf does.
   */
  private void shortenPolls(SparseSums calls, long excess) {
    int[] polls = IntStream.range(0, calls.size()).map(calls::key).filter(paths::polls).toArray();
    long polling = Arrays.stream(polls).mapToLong(calls::nanos).sum();
    for (int category : polls) {
      calls.add(category, -fitted(calls.nanos(category), polling, Math.max(0, excess)), 0);
    }
  }

  /** Returns their number. */
  private long collectSamples() {
    sampled.clear();
    times.forEach(
        (context, category, nanos, count) -> {
          if (category == ContextTimes.SAMPLES && context != 0) {
            int path = paths.context(context);
            if (!paths.isMpi(path)) {
              sampled.add(path, nanos, count);
            }
          }
        });
    return IntStream.range(0, sampled.size()).map(sampled::key).mapToLong(sampled::count).sum();
  }

  /** Returns their time. */
  private long readSamples(long room, Sink sink) {
    fit.fit(sampled, room);
    for (int i = 0; i < sampled.size(); i++) {
      int path = sampled.key(i);
      if (sampled.nanos(path) > 0) {
        sink.add(path, sampled.nanos(path), sampled.count(path), 0);
      }
    }
    return sampled.totalNanos();
  }

  /** A part of a whole, cut down in proportion if the whole exceeds the room. */
  private static long fitted(long part, long whole, long room) {
    return whole <= room ? part : Math.round((double) part / whole * room);
  }
}
