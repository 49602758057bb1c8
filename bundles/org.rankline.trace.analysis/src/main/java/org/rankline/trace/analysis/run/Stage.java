package org.rankline.trace.analysis.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.rankline.trace.Ending;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * Ranks that ran side by side. A trace has one stage, unless a script started one MPI program after
 * another had ended.
 *
 * @param ranks as {@link Ranks} numbers them
 * @param span from their first record to their last
 * @param finalized whether all of them reached Finalize
 */
public record Stage(BitSet ranks, TimeRange span, boolean finalized) {
  private static final Set<Ending.Kind> DEATHS =
      EnumSet.of(
          Ending.Kind.EXITED, Ending.Kind.ABORTED, Ending.Kind.SIGNALLED, Ending.Kind.CUT_SHORT);

  /** The stages in order of time. A rank without records is in none. */
  static List<Stage> all(Overview overview, Ranks ranks, Lifetimes lifetimes) {
    List<Life> lives =
        IntStream.range(0, ranks.count())
            .filter(rank -> Life.seen(ranks, rank, lifetimes).findAny().isPresent())
            .mapToObj(rank -> Life.of(overview, ranks, rank, lifetimes))
            .sorted(Comparator.comparingLong(Life::first))
            .toList();
    List<Stage> stages = new ArrayList<>();
    for (int next = 0; next < lives.size(); ) {
      BitSet members = new BitSet();
      long from = lives.get(next).first();
      long to = from;
      boolean finalized = true;
      boolean initialized = true;
      boolean died = false;
      do {
        Life life = lives.get(next++);
        members.set(life.rank());
        to = Math.max(to, life.last());
        finalized &= life.finalized();
        initialized &= life.initialized();
        died |= DEATHS.contains(overview.ending(ranks.process(life.rank())).kind());
      } while (next < lives.size()
          && !((finalized || initialized && died) && lives.get(next).startsAfter(to)));
      stages.add(new Stage(members, new TimeRange(from, to), finalized));
    }
    return stages;
  }

  /** The one to analyse: that which did not finish, or else that with the most time of ranks. */
  static Stage main(List<Stage> stages) {
    return stages.stream()
        .max(
            Comparator.<Stage, Boolean>comparing(stage -> !stage.finalized)
                .thenComparingDouble(
                    stage -> (double) stage.span.length() * stage.ranks.cardinality()))
        .orElseThrow();
  }

  /** Whether the rank reached Finalize, which a pause may hide. */
  static boolean isFinalized(Overview overview, Ranks ranks, int rank, Lifetimes lifetimes) {
    return overview.ending(ranks.process(rank)).kind() == Ending.Kind.FINISHED
        || ranks.timelines(rank).anyMatch(i -> lifetimes.finalizing(i) != Lifetimes.NEVER);
  }

  private record Life(int rank, long first, long last, boolean initialized, boolean finalized) {
    static IntStream seen(Ranks ranks, int rank, Lifetimes lifetimes) {
      return ranks.timelines(rank).filter(i -> lifetimes.last(i) != Lifetimes.NEVER);
    }

    static Life of(Overview overview, Ranks ranks, int rank, Lifetimes lifetimes) {
      return new Life(
          rank,
          seen(ranks, rank, lifetimes).mapToLong(lifetimes::first).min().orElseThrow(),
          seen(ranks, rank, lifetimes).mapToLong(lifetimes::last).max().orElseThrow(),
          ranks.timelines(rank).anyMatch(i -> lifetimes.initialized(i) != Lifetimes.NEVER),
          isFinalized(overview, ranks, rank, lifetimes));
    }

    boolean startsAfter(long time) {
      return initialized && first > time;
    }
  }
}
