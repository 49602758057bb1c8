package org.rankline.trace.analysis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.trace.TimeRange;
import org.rankline.trace.analysis.links.Lives;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.index.Cursor;
import org.rankline.trace.index.Kind;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Words;

/** Finds the critical path: back from the run's end, and at each wait over to its cause. */
final class PathWalk {
  private static final int CHECK_EVERY = 1 << 12;

  private final Query query;
  private final Waits waits;
  private final Words.Sink sink;
  private final Progress progress;

  /** For each timeline, the number after its last wait that is not yet passed. */
  private final long[] unpassed;

  /** When each timeline's rank left Init. */
  private final long[] origins;

  private final Map<Long, long[]> shares = new HashMap<>();
  private long segments;
  private long steps;
  private boolean estimated;

  private long[] openEnds = new long[8];
  private int[] openCategories = new int[8];
  private int depth;

  private PathWalk(Query query, Waits waits, Words.Sink sink, Progress progress) {
    this.progress = progress;
    this.query = query;
    this.waits = waits;
    this.sink = sink;
    unpassed = new long[query.overview().timelines().size()];
    Arrays.setAll(unpassed, waits::end);
    origins = new long[unpassed.length];
    Ranks ranks = new Ranks(query.overview());
    for (int rank = 0; rank < ranks.count(); rank++) {
      long init = waits.lives.initialized(Run.mainThread(ranks, rank, waits.lives));
      ranks
          .timelines(rank)
          .forEach(i -> origins[i] = init == Lives.NEVER ? waits.lives.first(i) : init);
    }
  }

  static CriticalPath of(Query query, Waits waits, Run run, int assumedRoot, Progress progress)
      throws IOException {
    return new CriticalPath(
        query.derived(
            Waits.name("path", assumedRoot),
            sink -> new PathWalk(query, waits, sink, progress).write(run)));
  }

  private void write(Run run) throws IOException {
    long time = run.range().to();
    for (int timeline = run.lastTimeline(); timeline >= 0; ) {
      checkCancelled();
      Wait wait = lastWaitBefore(timeline, time);
      // Only skewed clocks can lead into the middle of a wait.
      long from = Math.min(time, wait == null ? origins[timeline] : wait.until());
      add(timeline, from, time);
      estimated |= wait != null && wait.atMost();
      time = from;
      timeline = wait == null ? -1 : wait.cause();
    }
    List<Map.Entry<Long, long[]>> sorted = new ArrayList<>(shares.entrySet());
    sorted.sort(
        Comparator.<Map.Entry<Long, long[]>>comparingLong(share -> -share.getValue()[0])
            .thenComparing(Map.Entry::getKey));
    for (Map.Entry<Long, long[]> share : sorted) {
      sink.add(share.getKey().intValue());
      sink.add(share.getKey() >>> Integer.SIZE);
      sink.add(share.getValue()[0]);
    }
    sink.add(segments);
    sink.add(sorted.size());
    sink.add(estimated ? 1 : 0);
  }

  private void checkCancelled() {
    if (steps++ % CHECK_EVERY == 0) {
      progress.checkCancelled();
    }
  }

  /** No wait is given twice, so the walk ends even where waits form a circle. */
  private Wait lastWaitBefore(int timeline, long time) {
    long first = waits.first(timeline);
    while (unpassed[timeline] > first) {
      long number = --unpassed[timeline];
      if (waits.enter(number) < time) {
        return waits.until(number) > origins[timeline] ? waits.get(timeline, number) : null;
      }
    }
    return null;
  }

  /** Stores a segment, and gives each of its instants to the open state that began last. */
  private void add(int timeline, long from, long to) throws IOException {
    if (from == to) {
      return;
    }
    sink.add(timeline);
    sink.add(from);
    sink.add(to);
    segments++;
    depth = 0;
    long now = from;
    for (Cursor state = query.cursor(timeline, Kind.STATES, new TimeRange(from, to));
        state.next(); ) {
      checkCancelled();
      now = pass(timeline, now, state.start());
      if (depth == openEnds.length) {
        openEnds = Arrays.copyOf(openEnds, 2 * depth);
        openCategories = Arrays.copyOf(openCategories, 2 * depth);
      }
      openEnds[depth] = state.end();
      openCategories[depth++] = state.category();
    }
    pass(timeline, now, to);
  }

  private long pass(int timeline, long from, long to) {
    long now = from;
    while (now < to) {
      while (depth > 0 && openEnds[depth - 1] <= now) {
        depth--;
      }
      long next = depth == 0 ? to : Math.min(to, openEnds[depth - 1]);
      int category = depth == 0 ? CriticalPath.COMPUTATION : openCategories[depth - 1];
      long key = (long) timeline << Integer.SIZE | Integer.toUnsignedLong(category);
      shares.computeIfAbsent(key, unused -> new long[1])[0] += next - now;
      now = next;
    }
    return now;
  }
}
