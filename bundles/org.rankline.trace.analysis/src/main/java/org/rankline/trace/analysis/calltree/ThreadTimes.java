package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/**
 * Accounts for all of a timeline's time in a range: what its stacks or states tell, and the rest.
 * The time of a thread that has states, or is its rank's first, runs from its first record to its
 * last. Any other has only the time of its samples, since it may sleep for all the rest.
 */
final class ThreadTimes {
  private final CallPaths paths;
  private final TimeRange range;
  private final boolean byStacks;
  private final TimeSource source;
  private long covered;

  ThreadTimes(Query query, CallPaths paths, TimeRange range, Progress progress) throws IOException {
    this.paths = paths;
    this.range = range;
    Overview overview = query.overview();
    boolean regions =
        IntStream.range(0, overview.categories().size())
            .filter(category -> overview.categories().get(category).shape() == Shape.STATE)
            .anyMatch(category -> paths.kindOf(category) == Procedure.Kind.REGION);
    byStacks = overview.samples() > 0 || overview.has(Capability.CALL_SITES) && !regions;
    source = byStacks ? new StackTimes(paths) : new StateSums(query, paths, progress);
  }

  /** Whether the paths are call stacks, and not nested states. */
  boolean byStacks() {
    return byStacks;
  }

  /** The path of the time that nothing tells of. */
  int uncovered() {
    return paths.rest(byStacks ? "Not sampled" : "Outside MPI and regions");
  }

  void read(Query query, int timeline, TimeSource.Sink sink) {
    Overview overview = query.overview();
    TimeRange life = life(query, timeline);
    TimeRange within = cut(life.from(), life.to());
    long blocked = readOpenCall(query, timeline, sink);
    long unrecorded = 0;
    for (Gap gap : query.gaps(overview.timelines().get(timeline).process(), within)) {
      unrecorded += Math.min(gap.to(), within.to()) - Math.max(gap.from(), within.from());
    }
    long room = Math.max(0, within.length() - blocked - unrecorded);
    covered = 0;
    source.read(
        query,
        timeline,
        range,
        room,
        (path, nanos, samples, calls) -> {
          covered += nanos;
          sink.add(path, nanos, samples, calls);
        });
    if (isAccounted(query, timeline)) {
      // A state may last through a pause.
      long left = Math.max(0, within.length() - blocked - covered);
      unrecorded = Math.min(unrecorded, left);
      sink.add(paths.rest("Not recorded"), unrecorded, 0, 0);
      sink.add(uncovered(), left - unrecorded, 0, 0);
    }
    if (overview.isWhole(range)) {
      for (Tally tally : query.untimed(timeline)) {
        int path = paths.state(paths.rest("Not on the timeline"), tally.category(), 0);
        sink.add(path, tally.exclusive(), 0, tally.count());
      }
    }
  }

  /** Returns its time. A polling loop has states of its own. */
  private long readOpenCall(Query query, int timeline, TimeSource.Sink sink) {
    OpenCall call = query.overview().openCall(timeline).orElse(null);
    if (call == null || call.isPolling()) {
      return 0;
    }
    long nanos = cut(call.since(), query.overview().lastsUntil(timeline)).length();
    if (nanos > 0) {
      sink.add(
          paths.namedCall(byStacks ? siteOf(query, timeline, call) : 0, call.call()), nanos, 0, 1);
    }
    return nanos;
  }

  private static int siteOf(Query query, int timeline, OpenCall call) {
    TimeRange start = new TimeRange(call.since(), call.since() + 1);
    int site = 0;
    for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, start); half.next(); ) {
      site = half.start() == call.since() && half.site() != 0 ? half.site() : site;
    }
    return site;
  }

  private static boolean isAccounted(Query query, int timeline) {
    List<Timeline> all = query.overview().timelines();
    return query.overview().isThread(timeline)
        && (query.count(timeline, DrawableKind.STATES) > 0
            || timeline == 0
            || all.get(timeline - 1).process() != all.get(timeline).process());
  }

  /** From the timeline's first record to its last; of no length if it has none. */
  private static TimeRange life(Query query, int timeline) {
    long from = Long.MAX_VALUE;
    long to = Long.MIN_VALUE;
    long states = query.count(timeline, DrawableKind.STATES);
    if (states > 0) {
      Cursor any = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
      from = any.startAt(0);
      to = any.startAt(states - 1);
      Cursor last = query.cursor(timeline, DrawableKind.STATES, new TimeRange(to, to + 1));
      while (last.next()) {
        to = Math.max(to, last.end());
      }
    }
    Samples samples = query.samples(timeline);
    if (samples.count() > 0) {
      from = Math.min(from, samples.start(0));
      to = Math.max(to, samples.time(samples.count() - 1));
    }
    OpenCall call = query.overview().openCall(timeline).orElse(null);
    if (call != null) {
      from = Math.min(from, call.since());
      to = Math.max(to, query.overview().lastsUntil(timeline));
    }
    return from > to ? new TimeRange(0, 0) : new TimeRange(from, to);
  }

  private TimeRange cut(long from, long to) {
    long start = Math.max(from, range.from());
    return new TimeRange(start, Math.max(start, Math.min(to, range.to())));
  }
}
