package org.rankline.trace.analysis.findings;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Charge;
import org.rankline.trace.analysis.causes.Charges;
import org.rankline.trace.analysis.causes.Delays;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.index.parallel.Parallel;

/** Groups charges by like ranks, and keeps the groups that are worth a user's time. */
final class Culprits {
  static final double LEAST_SHARE = 0.05;

  /** For what a healthy run has too: jitter, MPI's own time, a moment without a core. */
  static final double LEAST_SHARE_OF_NOISE = 0.15;

  /** Ranks are alike if the one costs at least this part of the other. */
  static final double ALIKE = 0.25;

  /** A rank with less than this part of the busiest one's work has time to spare. */
  private static final double LESS_BUSY = 0.75;

  /** Ranks are equally slow if they differ by less than this part of their lead. */
  private static final double EQUAL = 0.15;

  /** Up to so many ranks that are slow by turns may be causes of their own. */
  private static final int MOST_APART = 4;

  /** With less than this part of the mean waiting, a rank never waits. */
  private static final double HARDLY = 0.001;

  private final Scope scope;
  private final Charges charges;
  private final List<Culprit> found = new ArrayList<>();

  private Culprits(Scope scope, Charges charges) {
    this.scope = scope;
    this.charges = charges;
  }

  static List<Culprit> of(Scope scope, Charges charges, CriticalPath path, BitSet idle)
      throws IOException {
    Culprits culprits = new Culprits(scope, charges);
    List<Charge> critical = culprits.withoutSlack(path);
    culprits.add(critical);
    culprits.allowForChance(critical, idle);
    return culprits.found;
  }

  private void add(List<Charge> some) throws IOException {
    for (List<List<Charge>> like : byActivity(some)) {
      addTiers(like);
    }
  }

  /**
   * Where work scatters, who is charged most is partly luck. If that has named an ordinary rank or
   * hidden a slow one, the work is grouped anew by what the ranks' steps show.
   */
  private void allowForChance(List<Charge> critical, BitSet idle) throws IOException {
    List<Charge> work = work(critical, process -> true);
    if (!scope.matters(Culprit.sum(work), LEAST_SHARE)) {
      return;
    }
    List<Efficiency.Rank> ranks = scope.efficiency().ranks();
    List<Efficiency.Rank> workers = ranks.stream().filter(r -> !idle.get(r.timeline())).toList();
    Chance chance = new Chance(scope, workers);
    Set<Integer> named = new HashSet<>();
    found.stream()
        .filter(culprit -> culprit.kind == Activities.Kind.WORK)
        .forEach(culprit -> named.addAll(culprit.processes));
    boolean told =
        chance.slowest.size() <= MOST_APART
            ? named.containsAll(chance.slowest)
            : found.stream().anyMatch(it -> Set.copyOf(it.processes).containsAll(chance.slowest));
    if (chance.ordinary.isEmpty() || told && Collections.disjoint(named, chance.ordinary)) {
      return;
    }
    Culprit whole = new Culprit(scope, charges, work);
    // A master that takes results in order makes its workers seem to take turns.
    boolean inTurn =
        workers.size() == ranks.size()
            && (whole.shape == Culprit.Shape.SERIAL || whole.shape == Culprit.Shape.TURNS);
    double ofLight = chance.light.stream().mapToDouble(whole.suffered::get).sum();
    // Of two ranks, neither shows the usual scatter. One that never waits is always the slower.
    double hardly = HARDLY * whole.cost / ranks.size();
    boolean always =
        ranks.size() == 2
            && !named.isEmpty()
            && named.stream().allMatch(p -> whole.suffered.get(p) < hardly);
    if (inTurn || chance.slowest.isEmpty() && (always || ofLight > whole.cost / 2)) {
      return;
    }
    found.removeIf(culprit -> culprit.kind == Activities.Kind.WORK);
    add(work(critical, rank -> !chance.ordinary.contains(rank) && !chance.slowest.contains(rank)));
    List<Charge> slow = work(charges.all(), chance.slowest::contains);
    if (scope.matters(Culprit.sum(slow), 0)) {
      found.add(new Culprit(scope, charges, slow, chance.slowest, Culprit.Shape.STEADY));
    }
    // Among equals, none has time to spare.
    boolean equal = chance.ordinary.size() == workers.size();
    List<Charge> luck = work(equal ? charges.all() : critical, chance.ordinary::contains);
    if (chance.ordinary.size() > 1 && scope.matters(Culprit.sum(luck), LEAST_SHARE)) {
      Culprit all = new Culprit(scope, charges, luck, chance.ordinary, Culprit.Shape.SCATTERED);
      if (isWorthTelling(all)) {
        found.add(all);
      }
    }
  }

  private List<Charge> work(List<Charge> some, IntPredicate processes) {
    return some.stream()
        .filter(charge -> kind(charge) == Activities.Kind.WORK && processes.test(charge.process()))
        .toList();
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
    while (!ranks.isEmpty()) {
      int to = 0;
      double least = ALIKE * Culprit.sum(ranks.get(0));
      while (to < ranks.size() && Culprit.sum(ranks.get(to)) >= least) {
        to++;
      }
      List<Charge> tier = joined(ranks.subList(0, to));
      List<Charge> rest = joined(ranks);
      if (!scope.matters(Culprit.sum(rest), LEAST_SHARE)) {
        return;
      }
      Culprit culprit = new Culprit(scope, charges, tier);
      if (culprit.shape != Culprit.Shape.STEADY
          && scope.matters(Culprit.sum(rest) - culprit.cost, LEAST_SHARE / 2)) {
        to = ranks.size();
        culprit = new Culprit(scope, charges, rest);
      }
      List<Culprit> parts = apart(culprit, ranks.subList(0, to));
      Set<Integer> equals = equalsOf(culprit);
      if (!Set.copyOf(culprit.processes).containsAll(equals)) {
        equals.addAll(culprit.processes);
        List<Charge> theirs = rest.stream().filter(it -> equals.contains(it.process())).toList();
        parts = List.of(new Culprit(scope, charges, theirs, equals, Culprit.Shape.STEADY));
      }
      parts.stream().filter(this::isWorthTelling).forEach(found::add);
      ranks.subList(0, to).clear();
      ranks.removeIf(rank -> equals.contains(rank.get(0).process()));
    }
  }

  /**
   * A few ranks that are slow by turns are each a cause, if most ranks never are, or if each is
   * waited for in a call of its own.
   */
  private List<Culprit> apart(Culprit together, List<List<Charge>> ranks) throws IOException {
    if (together.kind != Activities.Kind.WORK
        || together.shape != Culprit.Shape.MOVING
        || ranks.size() > MOST_APART
        || !ranks.stream().allMatch(rank -> scope.matters(Culprit.sum(rank), LEAST_SHARE))) {
      return List.of(together);
    }
    Culprit[] each = new Culprit[ranks.size()];
    Parallel.tasks(each.length, i -> each[i] = new Culprit(scope, charges, ranks.get(i)));
    List<Culprit> parts = List.of(each);
    long calls = parts.stream().mapToInt(Culprit::awaitedIn).filter(c -> c >= 0).distinct().count();
    boolean few = 2 * parts.size() <= scope.efficiency().ranks().size();
    return few || calls == parts.size() ? parts : List.of(together);
  }

  /**
   * The ranks that are as long off the core, or do as much of the same work and hardly wait. Which
   * of such ranks comes last is chance, and making only that one faster would change nothing.
   */
  private Set<Integer> equalsOf(Culprit culprit) {
    Set<Integer> equals = new HashSet<>();
    List<Efficiency.Rank> ranks = scope.efficiency().ranks();
    Set<Integer> own = Set.copyOf(culprit.processes);
    if (culprit.kind == Activities.Kind.OFF_CORE) {
      long most =
          ranks.stream()
              .filter(rank -> own.contains(rank.process()))
              .mapToLong(Efficiency.Rank::offCore)
              .max()
              .orElse(0);
      ranks.stream()
          .filter(rank -> rank.offCore() > LESS_BUSY * most)
          .forEach(rank -> equals.add(rank.process()));
      return equals;
    } else if (culprit.kind != Activities.Kind.WORK || culprit.shape != Culprit.Shape.STEADY) {
      return equals;
    }
    Efficiency.Rank victim =
        Collections.max(ranks, Comparator.comparing(rank -> culprit.suffered.get(rank.process())));
    double useful = culprit.useful(scope);
    double lead = Math.min(useful - victim.useful(), culprit.suffered.get(victim.process()));
    long region = inRegion(culprit, culprit.effects.worstWait().cause());
    for (Efficiency.Rank rank : ranks) {
      if (!own.contains(rank.process())
          && Math.abs(rank.useful() - useful) < EQUAL * lead
          && culprit.suffered.get(rank.process()) < EQUAL * lead
          && inRegion(culprit, rank.timeline()) >= LESS_BUSY * region) {
        equals.add(rank.process());
      }
    }
    return equals;
  }

  /** The timeline's time in the culprit's region; 0 if its activity is none. */
  private long inRegion(Culprit culprit, int timeline) {
    int category = scope.activities().category(culprit.activity);
    return category < 0
        ? 0
        : scope
            .query()
            .profile(scope.span().range(), new int[] {timeline}, scope.progress())
            .get(category)
            .exclusive();
  }

  private static List<Charge> joined(List<List<Charge>> ranks) {
    return ranks.stream().flatMap(List::stream).toList();
  }

  private boolean isWorthTelling(Culprit culprit) {
    boolean moving = culprit.moves();
    if (culprit.inCalls.isEmpty()) {
      return false;
    }
    return switch (culprit.kind) {
      case WORK -> {
        boolean jitter = moving && culprit.part(Delays.Contrast.SLIGHT) > 0.5;
        // Every pipeline has to fill and to drain.
        boolean filling =
            culprit.shape != Culprit.Shape.STEADY
                && culprit.isHandedOn(scope)
                && culprit.late() / culprit.processes.size() < ALIKE * culprit.useful(scope);
        yield culprit.shape != Culprit.Shape.TURNS
            && scope.matters(culprit.cost, jitter || filling ? LEAST_SHARE_OF_NOISE : LEAST_SHARE);
      }
      // Ranks that wait for each other's transfers are just communicating.
      case MPI -> !moving && scope.matters(culprit.cost, LEAST_SHARE);

      default -> scope.matters(culprit.cost, LEAST_SHARE);
    };
  }
}
