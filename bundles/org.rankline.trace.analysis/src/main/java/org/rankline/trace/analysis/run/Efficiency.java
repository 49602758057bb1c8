package org.rankline.trace.analysis.run;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/**
 * How the ranks spent a span, and the POP efficiencies that follow from it. An efficiency is empty
 * where it is undefined: without MPI calls, useful time or length.
 *
 * @param hang the span's nanoseconds after the last progress of a run that did not finish
 * @param estimates why the figures are only estimates; none if they are exact
 */
public record Efficiency(
    Span span, List<Rank> ranks, boolean hasMpi, long hang, Set<Estimate> estimates) {
  /** Less than one part in so many of a span changes no figure that is shown. */
  private static final int NEGLIGIBLE = 100;

  /**
   * One rank's nanoseconds, which add up to the span's length.
   *
   * @param timeline that of its main thread
   * @param useful in which any of its threads works, outside every MPI call and flush
   * @param waiting in exactly measured waits
   * @param mpi the rest of its MPI calls
   * @param tracer in the tracer's flushes
   * @param offCore ready and without a core, outside waits
   * @param idle outside MPI with nothing to do: between polls that end in no measured wait, in a
   *     hang, or after its end
   */
  public record Rank(
      int process,
      int timeline,
      long useful,
      long waiting,
      long mpi,
      long tracer,
      long offCore,
      long idle) {}

  /** The span's, which includes its pauses. */
  public TimeRange range() {
    return span.range();
  }

  /** The same figures for a span that {@linkplain Span#isLike is like} its own. */
  public Efficiency over(Span like) {
    return new Efficiency(like, ranks, hasMpi, hang, estimates);
  }

  /** Mean useful time over the span's length. */
  public OptionalDouble parallel() {
    return ratio(meanUseful(), span.length());
  }

  /** Mean over greatest useful time. A span that is all but a hang has none. */
  public OptionalDouble loadBalance() {
    return hang > 0 && span.length() - hang < span.length() / NEGLIGIBLE
        ? OptionalDouble.empty()
        : ratio(meanUseful(), mostUseful());
  }

  /** Greatest useful time over the span's length. */
  public OptionalDouble communication() {
    return ratio(mostUseful(), span.length());
  }

  public double meanUseful() {
    return ranks.stream().mapToDouble(Rank::useful).average().orElse(0);
  }

  public long mostUseful() {
    return ranks.stream().mapToLong(Rank::useful).max().orElse(0);
  }

  private OptionalDouble ratio(double part, double whole) {
    return hasMpi && mostUseful() > 0 ? OptionalDouble.of(part / whole) : OptionalDouble.empty();
  }

  /** That of what the range holds of the run. */
  public static Efficiency of(
      Query query, Waits waits, Threads threads, Run run, TimeRange range, Progress progress) {
    Span span = run.span().cut(range);
    long length = span.length();
    CallKinds kinds = new CallKinds(query.overview());
    ThreadTime.Setting setting =
        new ThreadTime.Setting(query, kinds, waits, threads, run, progress);
    Ranks ranks = new Ranks(query.overview());
    int[] members = ranks.working().filter(rank -> span.has(ranks.process(rank))).toArray();
    Rank[] rows = new Rank[members.length];
    Set<Estimate> estimates = Collections.synchronizedSet(EnumSet.noneOf(Estimate.class));
    Parallel.forEach(
        rows.length,
        row -> {
          progress.checkCancelled();
          int rank = members[row];
          int[] working = ranks.threads(rank).filter(threads::works).toArray();
          RankTime time = new RankTime(setting, working, span);
          int main = Run.mainThread(ranks, rank, waits.lifetimes);
          rows[row] = rank(ranks.process(rank), main, time, length);
          if (working.length > 1) {
            estimates.add(Estimate.THREADS);
          }
          if (time.nanos(ThreadTime.UNTOLD) > length / NEGLIGIBLE) {
            estimates.add(Estimate.POLLS);
          }
        });
    long hang = span.overlap(run.progressed(), span.range().to());
    if (hang > length / NEGLIGIBLE) {
      estimates.add(Estimate.HANG);
    }
    if (run.partial()) {
      estimates.add(Estimate.RANKS_MISSING);
    }
    return new Efficiency(
        span, List.of(rows), kinds.roles.hasMpi(), hang, Collections.unmodifiableSet(estimates));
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
