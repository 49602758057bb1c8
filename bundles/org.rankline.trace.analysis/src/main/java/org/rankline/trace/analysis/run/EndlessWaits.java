package org.rankline.trace.analysis.run;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.run.Efficiency.Rank;
import org.rankline.trace.index.query.Query;

/** Counts a call that never returned as waiting, where the hang tells whom it waits for. */
public final class EndlessWaits {
  private EndlessWaits() {}

  /** The efficiency with the time of those calls moved from MPI to waiting. */
  public static Efficiency counted(Query query, Threads threads, Hang hang, Efficiency measured) {
    Roles roles = new Roles(query.overview());
    Ranks ranks = new Ranks(query.overview());
    Map<Integer, Hang.Rank> blocked = new HashMap<>();
    hang.ranks().stream()
        .filter(EndlessWaits::waitsForAnother)
        .forEach(rank -> blocked.put(rank.process(), rank));
    Map<Integer, Long> waited = new HashMap<>();
    for (int rank : ranks.working().toArray()) {
      Hang.Rank end = blocked.get(ranks.process(rank));
      int[] working = ranks.threads(rank).filter(threads::works).toArray();
      // The diagnosis tells of one thread, and a rank's time is that of all which work.
      if (end != null && working.length == 1) {
        long since = RunEnd.lastCall(query, roles, working[0]);
        long until = end.ending().time().orElse(measured.range().to());
        waited.put(end.process(), since < until ? measured.span().overlap(since, until) : 0);
      }
    }
    return new Efficiency(
        measured.span(),
        measured.ranks().stream()
            .map(rank -> moved(rank, Math.min(rank.mpi(), waited.getOrDefault(rank.process(), 0L))))
            .toList(),
        measured.hasMpi(),
        measured.hang(),
        measured.estimates());
  }

  private static boolean waitsForAnother(Hang.Rank rank) {
    return rank.awaited().stream()
        .anyMatch(set -> set.stream().anyMatch(other -> other != rank.process()));
  }

  private static Rank moved(Rank rank, long nanos) {
    return new Rank(
        rank.process(),
        rank.timeline(),
        rank.useful(),
        rank.waiting() + nanos,
        rank.mpi() - nanos,
        rank.tracer(),
        rank.offCore(),
        rank.idle());
  }
}
