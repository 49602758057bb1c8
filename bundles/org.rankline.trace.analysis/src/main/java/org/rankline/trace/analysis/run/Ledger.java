package org.rankline.trace.analysis.run;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.run.Efficiency.Rank;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/**
 * Gives the efficiency of any range. It has each rank's sums for equal slices of the main run, so
 * that only the two ends of a range are read again. Immutable.
 */
public final class Ledger {
  /** A slice has about so many states. */
  private static final int SLICE = 1 << 14;

  private final Waits waits;
  private final Threads threads;
  private final Runs runs;
  private final Ranks ranks;
  private final CallKinds kinds;

  /** By rank and slice. */
  private final RankTime[][] slices;

  public Ledger(Query query, Waits waits, Threads threads, Runs runs, Progress progress) {
    this.waits = waits;
    this.threads = threads;
    this.runs = runs;
    ranks = new Ranks(query.overview());
    kinds = new CallKinds(query.overview());
    slices = new RankTime[ranks.count()][0];
    Span span = runs.main().span();
    ThreadTime.Setting setting =
        new ThreadTime.Setting(query, kinds, waits, threads, runs.main(), progress);
    int[] members = members(span);
    Parallel.forEach(
        members.length,
        row -> {
          int rank = members[row];
          int[] working = working(rank);
          long states =
              Arrays.stream(working).mapToLong(i -> query.count(i, DrawableKind.STATES)).sum();
          slices[rank] = new RankTime[(int) (1 + states / SLICE)];
          for (int i = 0; i < slices[rank].length; i++) {
            progress.checkCancelled();
            slices[rank][i] = new RankTime();
            slices[rank][i].measure(setting, working, span.cut(slice(rank, i)));
          }
        });
  }

  private int[] members(Span span) {
    return ranks.working().filter(rank -> span.has(ranks.process(rank))).toArray();
  }

  private int[] working(int rank) {
    return ranks.threads(rank).filter(threads::works).toArray();
  }

  private TimeRange slice(int rank, int index) {
    TimeRange run = runs.main().range();
    long step = run.length() / slices[rank].length;
    long from = run.from() + index * step;
    return new TimeRange(from, index + 1 == slices[rank].length ? run.to() : from + step);
  }

  /** That of the range's span. */
  public Efficiency efficiency(Query query, TimeRange range, Progress progress) {
    Run run = runs.in(range);
    Span span = run.span().cut(range);
    long length = span.length();
    ThreadTime.Setting setting =
        new ThreadTime.Setting(query, kinds, waits, threads, run, progress);
    int[] members = members(span);
    Rank[] rows = new Rank[members.length];
    Set<Estimate> estimates = Collections.synchronizedSet(EnumSet.noneOf(Estimate.class));
    Parallel.forEach(
        rows.length,
        row -> {
          progress.checkCancelled();
          int rank = members[row];
          int[] working = working(rank);
          RankTime time = measure(setting, rank, working, span);
          int main = Run.mainThread(ranks, rank, waits.lifetimes);
          rows[row] = rank(ranks.process(rank), main, time, length);
          if (working.length > 1) {
            estimates.add(Estimate.THREADS);
          }
          if (time.nanos(ThreadTime.UNTOLD) > length / Efficiency.NEGLIGIBLE) {
            estimates.add(Estimate.POLLS);
          }
          if (time.nanos(ThreadTime.SAMPLED) > length / Efficiency.NEGLIGIBLE) {
            estimates.add(Estimate.SAMPLES);
          }
        });
    long hang = span.overlap(run.progressed(), span.range().to());
    if (hang > length / Efficiency.NEGLIGIBLE) {
      estimates.add(Estimate.HANG);
    }
    if (run.partial()) {
      estimates.add(Estimate.RANKS_MISSING);
    }
    return new Efficiency(
        span, List.of(rows), kinds.roles.hasMpi(), hang, Collections.unmodifiableSet(estimates));
  }

  /** A rank of another program has no slices. */
  private RankTime measure(ThreadTime.Setting setting, int rank, int[] working, Span span) {
    RankTime time = new RankTime();
    if (!setting.run().range().equals(runs.main().range()) || slices[rank].length == 0) {
      time.measure(setting, working, span);
      return time;
    }
    for (int i = 0; i < slices[rank].length; i++) {
      TimeRange slice = slice(rank, i);
      TimeRange part = Span.clamp(slice, span.range());
      if (part.equals(slice)) {
        time.add(slices[rank][i]);
      } else if (part.length() > 0) {
        time.measure(setting, working, span.cut(part));
      }
    }
    return time;
  }

  /** What rounding leaves over goes to the largest part. */
  private static Rank rank(int process, int timeline, RankTime time, long length) {
    long[] parts = new long[ThreadTime.UNTOLD];
    long rest = length;
    int largest = 0;
    for (int way = 0; way < parts.length; way++) {
      parts[way] = time.nanos(way);
      rest -= parts[way];
      largest = parts[way] > parts[largest] ? way : largest;
    }
    parts[largest] += rest;
    return new Rank(
        process,
        timeline,
        parts[ThreadTime.USEFUL],
        parts[ThreadTime.WAITING],
        parts[ThreadTime.MPI],
        parts[ThreadTime.TRACER],
        parts[ThreadTime.OFF_CORE],
        parts[ThreadTime.IDLE]);
  }
}
