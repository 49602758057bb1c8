package org.rankline.trace.analysis.findings;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Charge;
import org.rankline.trace.analysis.causes.Charges;
import org.rankline.trace.analysis.causes.Delays;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Efficiency;

/** Groups charges by like ranks, and keeps the groups that are worth a user's time. */
final class Culprits {
  static final double LEAST_SHARE = 0.05;

  /** For what a healthy run has too: jitter, MPI's own time, a moment without a core. */
  static final double LEAST_SHARE_OF_NOISE = 0.15;

  /** Ranks are alike if the one costs at least this part of the other. */
  static final double ALIKE = 0.25;

  /** A rank with less than this part of the busiest one's work has time to spare. */
  private static final double LESS_BUSY = 0.75;

  private final Scope scope;
  private final Charges charges;
  private final List<Culprit> found = new ArrayList<>();

  private Culprits(Scope scope, Charges charges) {
    this.scope = scope;
    this.charges = charges;
  }

  static List<Culprit> of(Scope scope, Charges charges, CriticalPath path) throws IOException {
    Culprits culprits = new Culprits(scope, charges);
    for (List<List<Charge>> like : culprits.byActivity(culprits.withoutSlack(path))) {
      culprits.addTiers(like);
    }
    return culprits.found;
  }

  /**
   * Leaves out the work of ranks that have time to spare and are not on the critical path. They
   * wait for a slower rank themselves, so making them faster would change nothing.
   */
  private List<Charge> withoutSlack(CriticalPath path) {
    Map<Integer, Long> onPath = new HashMap<>();
    for (CriticalPath.Share share : path.shares()) {
      onPath.merge(scope.process(share.timeline()), share.nanos(), Long::sum);
    }
    List<Charge> work = new ArrayList<>();
    Map<Integer, Double> costs = new HashMap<>();
    for (Charge charge : charges.all()) {
      if (kind(charge) == Activities.Kind.WORK) {
        work.add(charge);
        costs.merge(charge.process(), charge.nanos(), Double::sum);
      }
    }
    Efficiency efficiency = scope.efficiency();
    double busy = LESS_BUSY * efficiency.mostUseful();
    // Where the delay moves among many ranks, the path can follow only some of them.
    double critical =
        efficiency.ranks().stream()
            .filter(rank -> rank.useful() >= busy)
            .mapToDouble(rank -> onPath.getOrDefault(rank.process(), 0L))
            .sum();
    Set<Integer> slack = new HashSet<>();
    for (Efficiency.Rank rank : efficiency.ranks()) {
      double least = costs.getOrDefault(rank.process(), 0.0) / efficiency.ranks().size() / 2;
      if (critical > 0 && rank.useful() < busy && onPath.getOrDefault(rank.process(), 0L) < least) {
        slack.add(rank.process());
      }
    }
    return charges.all().stream()
        .filter(charge -> kind(charge) != Activities.Kind.STARTUP)
        .filter(charge -> kind(charge) != Activities.Kind.WORK || !slack.contains(charge.process()))
        .toList();
  }

  private Activities.Kind kind(Charge charge) {
    return scope.activities().kind(charge.activity());
  }

  /** Each rank's charges of one kind, together with those of the ranks that lead with the same. */
  private Collection<List<List<Charge>>> byActivity(List<Charge> some) {
    Map<Integer, List<List<Charge>>> groups = new TreeMap<>();
    Map<List<Object>, List<Charge>> byRank =
        some.stream()
            .collect(
                Collectors.groupingBy(
                    charge -> List.of(charge.process(), kind(charge)),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<Charge> own : byRank.values()) {
      int activity = Culprit.largest(own, Charge::activity, Charge::nanos);
      groups.computeIfAbsent(activity, key -> new ArrayList<>()).add(own);
    }
    return groups.values();
  }

  /** The dearest ranks are one culprit, the much cheaper ones the next; unless the delay moves. */
  private void addTiers(List<List<Charge>> ranks) throws IOException {
    ranks.sort(Comparator.comparingDouble(Culprit::sum).reversed());
    for (int from = 0, to = 0; from < ranks.size(); from = to) {
      double least = ALIKE * Culprit.sum(ranks.get(from));
      while (to < ranks.size() && Culprit.sum(ranks.get(to)) >= least) {
        to++;
      }
      List<Charge> tier = joined(ranks.subList(from, to));
      List<Charge> rest = joined(ranks.subList(from, ranks.size()));
      if (!scope.matters(Culprit.sum(rest), LEAST_SHARE)) {
        return;
      }
      Culprit culprit = new Culprit(scope, charges, tier);
      if (culprit.shape != Culprit.Shape.STEADY
          && scope.matters(Culprit.sum(rest) - culprit.cost, LEAST_SHARE / 2)) {
        to = ranks.size();
        culprit = new Culprit(scope, charges, rest);
      }
      if (isWorthTelling(culprit)) {
        found.add(culprit);
      }
    }
  }

  private static List<Charge> joined(List<List<Charge>> ranks) {
    return ranks.stream().flatMap(List::stream).toList();
  }

  private boolean isWorthTelling(Culprit culprit) {
    boolean moving = culprit.shape == Culprit.Shape.MOVING;
    if (culprit.inCalls.isEmpty()) {
      return false;
    }
    return switch (culprit.kind) {
      case WORK -> {
        boolean jitter = moving && culprit.part(Delays.Contrast.SLIGHT) > 0.5;
        yield culprit.shape != Culprit.Shape.TURNS
            && scope.matters(culprit.cost, jitter ? LEAST_SHARE_OF_NOISE : LEAST_SHARE);
      }
      // Ranks that wait for each other's transfers are just communicating.
      case MPI -> !moving && scope.matters(culprit.cost, LEAST_SHARE_OF_NOISE);
      case OFF_CORE -> scope.matters(culprit.cost, LEAST_SHARE_OF_NOISE);
      default -> scope.matters(culprit.cost, LEAST_SHARE);
    };
  }
}
