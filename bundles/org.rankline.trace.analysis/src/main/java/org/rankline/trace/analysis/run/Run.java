package org.rankline.trace.analysis.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * The part of a trace that counts as the program's run.
 *
 * @param range from the last exit of Init to the last entry to Finalize, or the trace's own ends;
 *     at most until the first rank's recording stopped
 * @param lastTimeline the one that ends it; -1 if the trace has no state or event
 * @param finalized whether every rank reached Finalize
 * @param others the stages that ran before or after it
 */
public record Run(TimeRange range, int lastTimeline, boolean finalized, List<Stage> others) {
  public static Run of(Overview overview, Lifetimes lifetimes) {
    Ranks ranks = new Ranks(overview);
    List<Stage> stages = Stage.all(ranks, lifetimes);
    List<Stage> others = new ArrayList<>(stages);
    if (!stages.isEmpty()) {
      others.remove(Stage.main(stages));
    }
    BitSet apart = new BitSet();
    others.forEach(stage -> stage.ranks().stream().flatMap(ranks::timelines).forEach(apart::set));
    boolean finalized =
        IntStream.range(0, ranks.count())
            .allMatch(
                rank ->
                    ranks.timelines(rank).anyMatch(i -> lifetimes.finalizing(i) != Lifetimes.NEVER)
                        || ranks
                            .timelines(rank)
                            .allMatch(i -> lifetimes.last(i) == Lifetimes.NEVER));
    long from = overview.start();
    long to = Lifetimes.NEVER;
    int last = -1;
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      if (apart.get(timeline)) {
        continue;
      }
      from = Math.max(from, lifetimes.initialized(timeline));
      long end = finalized ? lifetimes.finalizing(timeline) : lifetimes.last(timeline);
      if (end > to) {
        to = end;
        last = timeline;
      }
    }
    to = last < 0 ? overview.end() : to;
    if (overview.stopped().isPresent() && (overview.stopped().getAsLong() < to || last < 0)) {
      to = overview.stopped().getAsLong();
      from = last < 0 ? to : from;
    }
    return new Run(new TimeRange(Math.min(from, to), to), last, finalized, List.copyOf(others));
  }

  /** The working rank's thread that called Init, or else its first. */
  public static int mainThread(Ranks ranks, int rank, Lifetimes lifetimes) {
    return ranks
        .threads(rank)
        .filter(timeline -> lifetimes.initialized(timeline) != Lifetimes.NEVER)
        .findFirst()
        .orElseGet(() -> ranks.threads(rank).findFirst().orElseThrow());
  }
}
