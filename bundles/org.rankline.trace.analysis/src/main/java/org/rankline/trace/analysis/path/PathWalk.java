package org.rankline.trace.analysis.path;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.links.StepProgress;
import org.rankline.trace.analysis.run.Run;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.TimeRange;

/** Finds the critical path: back from the run's end, and at each wait over to its cause. */
public final class PathWalk {
  private static final double WALKED = 0.9;

  private final Query query;
  private final Waits waits;
  private final MappedLongs.Sink sink;
  private final Progress progress;

  /** For each timeline, the number after its last wait that is not yet passed. */
  private final long[] unpassed;

  /** When the run began, or the timeline itself if that is later and its rank has no Init. */
  private final long[] origins;

  /** The ends of each timeline's segments, the latest first, and how many it has. */
  private final ScratchLongs visited;

  private final long[] visits;
  private long segments;
  private boolean estimated;

  private PathWalk(
      Query query,
      Waits waits,
      Run run,
      MappedLongs.Sink sink,
      ScratchLongs visited,
      Progress progress) {
    this.visited = visited;
    this.progress = progress;
    this.query = query;
    this.waits = waits;
    this.sink = sink;
    unpassed = new long[query.overview().timelines().size()];
    Arrays.setAll(unpassed, waits::end);
    visits = new long[unpassed.length];
    origins = new long[unpassed.length];
    Ranks ranks = new Ranks(query.overview());
    for (int rank : ranks.working().toArray()) {
      long init = waits.lifetimes.initialized(Run.mainThread(ranks, rank, waits.lifetimes));
      ranks
          .timelines(rank)
          .forEach(
              i ->
                  origins[i] =
                      Math.max(
                          run.range().from(),
                          init == Lifetimes.NEVER ? waits.lifetimes.first(i) : init));
    }
  }

  public static CriticalPath of(
      Query query, Waits waits, Run run, int assumedRoot, Progress progress) throws IOException {
    int timelines = query.overview().timelines().size();
    MappedLongs.Source source =
        sink -> {
          try (ScratchLongs visited = query.scratch(2 * (waits.first(timelines) + timelines))) {
            new PathWalk(query, waits, run, sink, visited, progress).write(run);
          }
        };
    return new CriticalPath(query.derived(Waits.name("path", assumedRoot), source));
  }

  private void write(Run run) throws IOException {
    StepProgress bar =
        new StepProgress(
            progress,
            "Following the critical path",
            Waits.STORED,
            WALKED,
            firstSlot(visits.length));
    // Which rank was critical when the recording stopped is not known.
    estimated = query.overview().stopped().isPresent();
    long step = 0;
    long time = run.range().to();
    // Without MPI calls nothing ties the ranks together, and one rank's time is no path.
    int last = new Roles(query.overview()).hasMpi() ? run.lastTimeline() : -1;
    for (int timeline = last; timeline >= 0; ) {
      bar.step(step++);
      Wait wait = lastWaitBefore(timeline, time);
      // Only skewed clocks can lead into the middle of a wait.
      long from = Math.min(time, wait == null ? origins[timeline] : wait.until());
      add(timeline, from, time);
      estimated |= wait != null && wait.atMost();
      time = from;
      timeline = wait == null ? -1 : wait.cause();
    }
    List<CriticalPath.Share> sorted = shares();
    for (CriticalPath.Share share : sorted) {
      sink.add(share.category());
      sink.add(share.timeline());
      sink.add(share.nanos());
    }
    sink.add(segments);
    sink.add(sorted.size());
    sink.add(estimated ? 1 : 0);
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

  private void add(int timeline, long from, long to) throws IOException {
    if (from < to) {
      sink.add(timeline);
      sink.add(from);
      sink.add(to);
      segments++;
      long slot = firstSlot(timeline) + visits[timeline]++;
      visited.set(2 * slot, from);
      visited.set(2 * slot + 1, to);
    }
  }

  /** Each segment but the path's first begins at a wait of its own. */
  private long firstSlot(int timeline) {
    return waits.first(timeline) + timeline;
  }

  /** One pass over a timeline costs less than a search for each of its segments. */
  private List<CriticalPath.Share> shares() {
    List<CriticalPath.Share> all = Collections.synchronizedList(new ArrayList<>());
    Parallel.forEach(
        visits.length,
        timeline -> {
          long latest = firstSlot(timeline);
          long earliest = latest + visits[timeline] - 1;
          if (visits[timeline] > 0) {
            TimeRange range = new TimeRange(visited.get(2 * earliest), visited.get(2 * latest + 1));
            PathShares shares = new PathShares(query, timeline, range, progress);
            for (long slot = earliest; slot >= latest; slot--) {
              shares.add(visited.get(2 * slot), visited.get(2 * slot + 1));
            }
            all.addAll(shares.toList());
          }
        });
    all.sort(
        Comparator.comparingLong(CriticalPath.Share::nanos)
            .reversed()
            .thenComparingInt(CriticalPath.Share::timeline)
            .thenComparingInt(CriticalPath.Share::category));
    return all;
  }
}
