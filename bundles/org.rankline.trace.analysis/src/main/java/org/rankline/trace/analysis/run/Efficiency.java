package org.rankline.trace.analysis.run;

import java.util.List;
import java.util.OptionalDouble;
import org.rankline.core.Progress;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/**
 * How the ranks' main threads spent a range, and the POP efficiencies that follow from it. An
 * efficiency is empty where it is undefined: without MPI calls, useful time or length.
 */
public record Efficiency(TimeRange range, List<Rank> ranks, boolean hasMpi) {
  private static final int CHECK_EVERY = 1 << 14;

  /**
   * One rank's nanoseconds, which add up to the range's length.
   *
   * @param useful outside every MPI call and flush
   * @param waiting in exactly measured waits
   * @param mpi the rest of its MPI calls
   * @param tracer in the tracer's flushes
   */
  public record Rank(int process, int timeline, long useful, long waiting, long mpi, long tracer) {}

  /** Mean useful time over the range's length. */
  public OptionalDouble parallel() {
    return ratio(meanUseful(), range.length());
  }

  /** Mean over greatest useful time. */
  public OptionalDouble loadBalance() {
    return ratio(meanUseful(), mostUseful());
  }

  /** Greatest useful time over the range's length. */
  public OptionalDouble communication() {
    return ratio(mostUseful(), range.length());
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

  public static Efficiency of(Query query, Waits waits, TimeRange range, Progress progress) {
    Roles roles = new Roles(query.overview());
    Ranks ranks = new Ranks(query.overview());
    int[] working = Stage.working(ranks, waits.lifetimes, range).toArray();
    Rank[] rows = new Rank[working.length];
    Parallel.forEach(
        rows.length,
        row -> {
          progress.checkCancelled();
          int rank = working[row];
          int main = Run.mainThread(ranks, rank, waits.lifetimes);
          rows[row] = measure(query, roles, waits, ranks.process(rank), main, range, progress);
        });
    return new Efficiency(range, List.of(rows), roles.hasMpi());
  }

  private static Rank measure(
      Query query,
      Roles roles,
      Waits waits,
      int process,
      int timeline,
      TimeRange range,
      Progress progress) {
    // MPE has no states for Init and Finalize, so all time outside them counts as theirs.
    long finalizing = waits.lifetimes.finalizing(timeline);
    long from = Math.min(range.to(), Math.max(range.from(), waits.lifetimes.initialized(timeline)));
    long last = finalizing == Lifetimes.NEVER ? stuckSince(query, roles, timeline) : finalizing;
    long to = Math.max(from, Math.min(range.to(), last));
    TimeRange alive = new TimeRange(from, to);
    long covered = from;
    long busy = 0;
    long tracer = 0;
    for (Cursor state = query.cursor(timeline, DrawableKind.STATES, alive); state.next(); ) {
      if (state.position() % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      Role role = roles.of(state.category());
      long end = Math.min(to, state.end());
      if (role != Role.USER && end > covered) {
        long time = end - Math.max(covered, state.start());
        busy += time;
        tracer += role == Role.TRACER ? time : 0;
        covered = end;
      }
    }
    long[] waiting = {0};
    waits.scan(timeline, alive, (wait, time) -> waiting[0] += waits.isBound(wait) ? 0 : time);
    long useful = alive.length() - busy;
    long mpi = range.length() - useful - waiting[0] - tracer;
    return new Rank(process, timeline, useful, waiting[0], mpi, tracer);
  }

  /** When the timeline entered an MPI call and began nothing more; the greatest time if never. */
  private static long stuckSince(Query query, Roles roles, int timeline) {
    Cursor states = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
    for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL); half.next(); ) {
      if (half.oddity() == Oddity.UNFINISHED_STATE
          && roles.of(half.category()).isMpi()
          && states.startsBefore(half.start() + 1) == query.count(timeline, DrawableKind.STATES)) {
        return half.start();
      }
    }
    return Long.MAX_VALUE;
  }
}
