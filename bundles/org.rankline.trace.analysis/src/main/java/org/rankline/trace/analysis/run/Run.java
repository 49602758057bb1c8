package org.rankline.trace.analysis.run;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.rankline.trace.Ending;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * The part of a trace that counts as one program's run.
 *
 * @param span from the last exit of Init to the last entry to Finalize, or else the end of the job;
 *     at most until the first rank's recording stopped
 * @param lastTimeline the one that made the last progress; -1 if the trace has no state or event
 * @param progressed when that was: the span's end, unless the run hangs from then on
 * @param finalized whether every rank reached Finalize
 * @param partial whether the span lacks ranks, as they were not recorded
 * @param pauses those that all its ranks took
 * @param others the stages that ran before or after it
 */
public record Run(
    Span span,
    int lastTimeline,
    long progressed,
    boolean finalized,
    boolean partial,
    List<Pauses.Shared> pauses,
    List<Stage> others) {
  public TimeRange range() {
    return span.range();
  }

  /** Whether a noticeable part of it lies after the last progress. */
  public boolean hangs() {
    return range().to() - progressed > range().length() / Efficiency.NEGLIGIBLE;
  }

  /** The run of the ranks that are in none of the other stages. */
  static Run of(Query query, Ranks ranks, Lifetimes lifetimes, List<Stage> others) {
    Overview overview = query.overview();
    BitSet apart = new BitSet();
    others.forEach(stage -> apart.or(stage.ranks()));
    int[] members = ranks.working().filter(rank -> !apart.get(rank)).toArray();
    boolean finalized =
        Arrays.stream(members)
            .allMatch(
                rank ->
                    Stage.isFinalized(overview, ranks, rank, lifetimes)
                        || ranks.threads(rank).allMatch(i -> lifetimes.last(i) == Lifetimes.NEVER)
                            && overview.ending(ranks.process(rank)).time().isEmpty());
    int[] threads = Arrays.stream(members).flatMap(ranks::threads).toArray();
    RunEnd end = new RunEnd(query, lifetimes, threads, finalized);
    long from =
        Arrays.stream(threads)
            .mapToLong(lifetimes::initialized)
            .reduce(overview.start(), Math::max);
    long to = end.timeline() < 0 ? overview.end() : end.time();
    if (overview.stopped().isPresent()
        && (overview.stopped().getAsLong() < to || end.timeline() < 0)) {
      to = overview.stopped().getAsLong();
      from = end.timeline() < 0 ? to : from;
    }
    TimeRange range = new TimeRange(Math.min(from, to), to);
    Pauses pauses = new Pauses(query, ranks, members, range);
    Span span = pauses.span(between(others, range));
    return new Run(
        span,
        end.timeline(),
        end.hangs() ? Math.max(range.from(), Math.min(to, end.progressed())) : to,
        finalized,
        span.processes().size() < members.length
            || overview.details().endings().values().stream()
                .anyMatch(ending -> ending.kind() == Ending.Kind.NOT_RECORDED),
        pauses.shared(),
        others);
  }

  /** The time around a run that the other stages leave. */
  private static TimeRange between(List<Stage> others, TimeRange run) {
    long from = TimeRange.ALL.from();
    long to = TimeRange.ALL.to();
    for (Stage stage : others) {
      if (stage.span().to() < run.from()) {
        from = Math.max(from, stage.span().to() + 1);
      } else if (stage.span().from() >= run.to()) {
        to = Math.min(to, stage.span().from());
      }
    }
    return new TimeRange(from, to);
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
