package org.rankline.trace.analysis.calltree;

import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** Times by call stack: MPI calls exactly, below their sites, and the rest from samples. */
final class StackTimes implements TimeSource {
  private final CallPaths paths;
  private final ContextTimes times = new ContextTimes();
  private final SparseSums bySite = new SparseSums();
  private final SparseSums sampled = new SparseSums();

  StackTimes(CallPaths paths) {
    this.paths = paths;
  }

  @Override
  public void read(Query query, int timeline, TimeRange range, long room, Sink sink) {
    times.clear();
    query.addContextTimes(timeline, range, times);
    long exact = readCalls(query, timeline, range, sink);
    readSamples(Math.max(0, room - exact), sink);
  }

  /** Returns their time. */
  private long readCalls(Query query, int timeline, TimeRange range, Sink sink) {
    if (query.count(timeline, DrawableKind.STATES) == 0) {
      return 0;
    }
    SparseSums own = ownTimes(query, timeline, range);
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
            sink.add(paths.call(site, category), part, 0, count);
          }
        });
    long sum = 0;
    for (int i = 0; i < own.size(); i++) {
      int category = own.key(i);
      long nanos = Math.max(0, own.nanos(category) - bySite.nanos(category));
      long count = own.count(category) - bySite.count(category);
      if (nanos > 0 || count > 0) {
        sink.add(paths.call(0, category), nanos, 0, count);
      }
      sum += own.nanos(category);
    }
    return sum;
  }

  /** By category, the states whose time no sample tells. */
  private SparseSums ownTimes(Query query, int timeline, TimeRange range) {
    Overview overview = query.overview();
    boolean unsampled = query.samples(timeline).count() == 0;
    SparseSums own = new SparseSums();
    for (Tally tally : query.profile(range, new int[] {timeline}, Progress.NONE)) {
      Procedure.Kind kind = paths.kindOf(tally.category());
      if (tally.count() > 0
          && overview.categories().get(tally.category()).shape() == Shape.STATE
          && (unsampled || kind == Procedure.Kind.MPI || kind == Procedure.Kind.TRACER)) {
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

  /** A sample's weight may reach back over calls, so together they can exceed what is left. */
  private void readSamples(long room, Sink sink) {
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
    long sum = 0;
    for (int i = 0; i < sampled.size(); i++) {
      sum += sampled.nanos(sampled.key(i));
    }
    long seen = 0;
    long given = 0;
    for (int i = 0; i < sampled.size(); i++) {
      int path = sampled.key(i);
      seen += sampled.nanos(path);
      long part = fitted(seen, sum, room) - given;
      given += part;
      if (part > 0) {
        sink.add(path, part, sampled.count(path), 0);
      }
    }
  }

  /** A part of a whole, cut down in proportion if the whole exceeds the room. */
  private static long fitted(long part, long whole, long room) {
    return whole <= room ? part : Math.round((double) part / whole * room);
  }
}
