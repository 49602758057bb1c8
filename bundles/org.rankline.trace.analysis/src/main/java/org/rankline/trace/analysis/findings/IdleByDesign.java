package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** Finds the timelines whose job is to wait: masters, and threads that only communicate. */
final class IdleByDesign {
  /** At most one in so many ranks is a master. */
  private static final int FEW = 4;

  /** Workers, and ranks with a thread that communicates, are useful for this part of the span. */
  private static final double BUSY = 0.5;

  /** With less than this part of a worker's work, a master may serve only some of them. */
  private static final double LITTLE = 0.5;

  /** A root lacks so many times as much work as the workers differ among themselves. */
  private static final double APART = 2;

  private static final double MOSTLY = 0.8;

  /** Two ranks play different parts if this much of their calls differs. */
  private static final double OTHER_PART = 0.25;

  private static final int WORKERS_COMPARED = 16;

  private final Scope scope;
  private final Roles roles;
  private final Ranks ranks;
  private final Map<Integer, int[]> threads = new HashMap<>();
  private final BitSet idle = new BitSet();

  private IdleByDesign(Scope scope) {
    this.scope = scope;
    roles = new Roles(scope.overview());
    ranks = new Ranks(scope.overview());
    ranks
        .working()
        .forEach(rank -> threads.put(ranks.process(rank), ranks.threads(rank).toArray()));
  }

  static BitSet timelines(Scope scope, IntToLongFunction waiting) {
    IdleByDesign search = new IdleByDesign(scope);
    search.communicatingThreads(waiting);
    search.masters();
    return search.idle;
  }

  /** A thread that mostly waits while its rank mostly works. */
  private void communicatingThreads(IntToLongFunction waiting) {
    long length = scope.span().length();
    for (Efficiency.Rank rank : scope.efficiency().ranks()) {
      int[] own = threads.get(rank.process());
      if (own.length > 1 && rank.useful() >= MOSTLY * length) {
        Arrays.stream(own)
            .filter(t -> waiting.applyAsLong(t) >= MOSTLY * length)
            .forEach(idle::set);
      }
    }
  }

  private void masters() {
    List<Efficiency.Rank> sorted = new ArrayList<>(scope.efficiency().ranks());
    sorted.sort(Comparator.comparingLong(Efficiency.Rank::useful));
    if (sorted.size() < 3) {
      return;
    }
    long typical = sorted.get(sorted.size() / 2).useful();
    long spare = sorted.stream().filter(rank -> rank.useful() < MOSTLY * typical).count();
    int few = (int) Math.min(spare, Math.min(sorted.size() / FEW + 1, sorted.size() - 2));
    if (few == 0) {
      return;
    }
    List<Efficiency.Rank> workers = sorted.subList(few, sorted.size());
    boolean busy = typical >= BUSY * scope.span().length();
    List<Map<Integer, Long>> theirs = new ArrayList<>();
    for (int i = 0; i < workers.size(); i += 1 + workers.size() / WORKERS_COMPARED) {
      theirs.add(calls(workers.get(i)));
    }
    // The lower quartile of the others shows whether they share the work evenly.
    long modest = sorted.get(Math.max(1, sorted.size() / FEW)).useful();
    for (Efficiency.Rank rank : sorted.subList(0, few)) {
      Map<Integer, Long> own = calls(rank);
      // A rank at the edge of a grid makes other calls too, but hears only from its neighbours.
      int senders = rank.useful() < LITTLE * typical ? 2 : Math.max(2, workers.size() / 2 + 1);
      boolean serves =
          theirs.stream().allMatch(other -> difference(own, other) >= OTHER_PART)
              && heardFrom(rank, workers) >= senders;
      boolean apart = modest - rank.useful() > APART * (typical - modest);
      if (serves || busy && apart && isRoot(rank)) {
        Arrays.stream(threads.get(rank.process())).forEach(idle::set);
      }
    }
  }

  /** How often it makes each call that communicates. */
  private Map<Integer, Long> calls(Efficiency.Rank rank) {
    Map<Integer, Long> counts = new HashMap<>();
    int[] timelines = threads.get(rank.process());
    for (Tally tally : scope.query().profile(TimeRange.ALL, timelines, scope.progress())) {
      Role role = roles.of(tally.category());
      if (role.isMpi() && !EnumSet.of(Role.OTHER, Role.INIT, Role.FINALIZE).contains(role)) {
        counts.put(tally.category(), tally.count());
      }
    }
    return counts;
  }

  private static double difference(Map<Integer, Long> one, Map<Integer, Long> other) {
    double apart = 0;
    double together = 0;
    for (Map.Entry<Integer, Long> call : one.entrySet()) {
      long others = other.getOrDefault(call.getKey(), 0L);
      apart += Math.abs(call.getValue() - others);
      together += call.getValue() + others;
    }
    return together == 0 ? 0 : apart / together;
  }

  private long heardFrom(Efficiency.Rank rank, List<Efficiency.Rank> workers) {
    BitSet own = new BitSet();
    Arrays.stream(threads.get(rank.process())).forEach(own::set);
    Set<Integer> senders = new HashSet<>();
    scope.query().withSenders(own).stream().forEach(t -> senders.add(scope.process(t)));
    return workers.stream().filter(worker -> senders.contains(worker.process())).count();
  }

  /** Whether it mostly waits as the root of reductions and gathers. */
  private boolean isRoot(Efficiency.Rank rank) {
    Waits waits = scope.waits();
    long[] nanos = {0};
    waits.scan(
        rank.timeline(),
        scope.span().range(),
        (wait, time) -> nanos[0] += waits.pattern(wait) == WaitPattern.EARLY_REDUCE ? time : 0);
    return nanos[0] > 0 && nanos[0] >= MOSTLY * rank.waiting();
  }
}
