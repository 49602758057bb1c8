package org.rankline.trace.analysis.path;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.links.StepProgress;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.run.Pauses;
import org.rankline.trace.analysis.run.Run;
import org.rankline.trace.analysis.run.Runs;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Coverage;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/**
 * Finds the critical path of each run: back from its end, at each wait over to its cause, and where
 * a thread idled over to the sibling that released it.
 */
public final class PathWalk {
  private static final double WALKED = 0.9;

  private final Query query;
  private final Waits waits;
  private final Threads threads;
  private final MappedLongs.Sink sink;
  private final StepProgress bar;

  /** For each timeline, the number after its last wait that is not yet passed. */
  private final long[] unpassed;

  /** The same for its idle stretches. */
  private final long[] unpassedIdle;

  /** When its rank left Init, or was first seen. */
  private final long[] origins;

  /** The timelines of ranks that have several working threads. */
  private final BitSet threaded = new BitSet();

  private long steps;

  // Where the walk is, and the doubts that it has met on the way there.
  private int timeline;
  private long time;
  private int doubts;

  /** Its time so far in calls that may have waited, though the trace does not tell. */
  private long untold;

  private PathWalk(
      Query query, Waits waits, Threads threads, MappedLongs.Sink sink, Progress progress) {
    this.query = query;
    this.waits = waits;
    this.threads = threads;
    this.sink = sink;
    unpassed = new long[query.overview().timelines().size()];
    Arrays.setAll(unpassed, waits::end);
    unpassedIdle = new long[unpassed.length];
    Arrays.setAll(unpassedIdle, threads::end);
    origins = new long[unpassed.length];
    long most = waits.first(unpassed.length) + threads.first(unpassed.length) + 1;
    bar = new StepProgress(progress, "Following the critical path", Waits.STORED, WALKED, most);
    Ranks ranks = new Ranks(query.overview());
    for (int rank : ranks.working().toArray()) {
      int main = Run.mainThread(ranks, rank, waits.lifetimes);
      long init = waits.lifetimes.initialized(main);
      boolean several = ranks.threads(rank).filter(threads::works).count() > 1;
      for (int i : ranks.timelines(rank).toArray()) {
        origins[i] = init == Lifetimes.NEVER ? waits.lifetimes.first(main) : init;
        threaded.set(i, several);
      }
    }
  }

  /** The path of the main run. Those of the others are {@link CriticalPath#within} reach of it. */
  public static CriticalPath of(
      Query query, Waits waits, Threads threads, Runs runs, int assumedRoot, Progress progress)
      throws IOException {
    MappedLongs.Source source =
        sink -> {
          // Without MPI calls nothing ties the ranks together, and one rank's time is no path.
          if (new Roles(query.overview()).hasMpi()) {
            PathWalk walk = new PathWalk(query, waits, threads, sink, progress);
            for (int i = runs.all().size() - 1; i >= 0; i--) {
              walk.follow(runs.all().get(i));
            }
          }
        };
    MappedLongs words = query.derived(Waits.name("path2", assumedRoot), source);
    return new CriticalPath(query, waits, words, runs.main().span(), progress);
  }

  private void follow(Run run) throws IOException {
    timeline = run.lastTimeline();
    time = run.progressed();
    doubts = 0;
    untold = 0;
    doubt(Estimate.STOPPED, query.overview().stopped().isPresent());
    doubt(Estimate.HANG, run.hangs());
    doubt(Estimate.RANKS_MISSING, run.partial());
    doubt(Estimate.PAUSED, run.span().paused() > 0);
    Coverage coverage = waits.coverage;
    doubt(
        Estimate.UNMEASURED,
        coverage.blind()
            || coverage.uncertain()
            || coverage.stopped() > 0
            || Math.min(coverage.sendersKnown(), coverage.receiversKnown()) < coverage.messages());
    for (int i = run.pauses().size() - 1; i >= 0; i--) {
      Pauses.Shared pause = run.pauses().get(i);
      if (pause.from() < time) {
        walkBack(run.span(), pause.to());
        // As at Finalize, the rank that came last is the one that the others would have met.
        timeline = pause.timeline();
        time = pause.from();
      }
    }
    walkBack(run.span(), run.range().from());
  }

  private void walkBack(Span span, long limit) throws IOException {
    while (timeline >= 0 && time > limit) {
      bar.step(steps++);
      long floor = Math.max(limit, origins[timeline]);
      doubt(Estimate.THREADS, threaded.get(timeline));
      Wait wait = lastWait(floor);
      Threads.Idle idle = lastIdle(floor);
      if (idle != null && (wait == null || idle.until() > wait.until())) {
        unpassedIdle[timeline]--;
        doubt(Estimate.THREADS, true);
        move(span, idle.until(), idle.releasedBy());
      } else if (wait != null) {
        unpassed[timeline]--;
        doubt(Estimate.BOUND, wait.atMost());
        move(span, wait.until(), wait.cause());
      } else {
        move(span, floor, -1);
      }
    }
  }

  /** No wait is followed twice, so the walk ends even where waits form a circle. */
  private @Nullable Wait lastWait(long floor) {
    for (long first = waits.first(timeline); unpassed[timeline] > first; unpassed[timeline]--) {
      long number = unpassed[timeline] - 1;
      if (waits.until(number) <= floor) {
        return null;
      }
      if (waits.enter(number) < time && waits.isBlocked(timeline, number)) {
        return waits.get(timeline, number);
      }
    }
    return null;
  }

  private Threads.@Nullable Idle lastIdle(long floor) {
    long first = threads.first(timeline);
    for (; unpassedIdle[timeline] > first; unpassedIdle[timeline]--) {
      Threads.Idle idle = threads.get(unpassedIdle[timeline] - 1);
      if (idle.from() < time && idle.releasedBy() != Threads.NOBODY) {
        return idle.until() > floor ? idle : null;
      }
    }
    return null;
  }

  /** Goes back on this timeline, and then over to the next. */
  private void move(Span span, long until, int next) throws IOException {
    // Skewed clocks, or a message sent from a polling loop, lead into the middle of a wait.
    long from = Math.min(time, until);
    List<TimeRange> parts = span.parts();
    int last = Math.min(parts.size() - 1, span.firstEndingAfter(time));
    for (int i = last; i >= 0 && parts.get(i).to() > from; i--) {
      long start = Math.max(from, parts.get(i).from());
      long end = Math.min(time, parts.get(i).to());
      if (start < end) {
        untold += waits.untold(timeline, new TimeRange(start, end));
        doubt(Estimate.UNMEASURED, untold > span.length() / CriticalPath.NEGLIGIBLE);
        sink.add((long) doubts << Integer.SIZE | timeline);
        sink.add(start);
        sink.add(end);
      }
    }
    time = from;
    timeline = next;
  }

  private void doubt(Estimate estimate, boolean holds) {
    doubts |= holds ? 1 << estimate.ordinal() : 0;
  }
}
