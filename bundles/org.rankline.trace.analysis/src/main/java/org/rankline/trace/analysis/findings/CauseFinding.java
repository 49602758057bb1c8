package org.rankline.trace.analysis.findings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Effects;
import org.rankline.trace.analysis.causes.Excess;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/** Words a culprit as a finding. */
final class CauseFinding {
  /** What stands between a finding's cause and its effect. */
  static final String EFFECT = ". That makes ";

  private static final int MOST_CONSEQUENCES = 6;
  private static final double LEAST_CONSEQUENCE = 0.02;
  private static final double ACCEPTABLE_BALANCE = 0.8;

  /** Two measures of an excess agree if the one is at least this part of the other. */
  private static final double AGREE = 0.4;

  private final Scope scope;
  private final Culprit culprit;
  private final String atMost;
  private final Roles roles;
  private final Excess excess;

  private CauseFinding(Scope scope, Culprit culprit, boolean bound) {
    this.scope = scope;
    this.culprit = culprit;
    atMost = bound ? "at most " : "";
    roles = new Roles(scope.overview());
    excess = culprit.excess();
  }

  static Finding of(Scope scope, Culprit culprit, boolean bound) {
    CauseFinding words = new CauseFinding(scope, culprit, bound);
    List<Finding.Consequence> consequences =
        culprit.inCalls.stream()
            .filter(words::isNoticeable)
            .limit(MOST_CONSEQUENCES)
            .map(words::consequence)
            .toList();
    return new Finding(
        words.kind(),
        words.cause() + EFFECT + words.effect(),
        Advice.on(scope, culprit),
        Math.round(culprit.cost),
        scope.share(culprit.cost),
        bound,
        culprit.effects.worstWait().place(scope.query()),
        culprit.processes,
        consequences,
        culprit.effects.worstChain(scope.activities()).withWorkAt(words.excess.line()),
        words.excess.line());
  }

  private boolean isNoticeable(Effects.InCall call) {
    return call == culprit.inCalls.get(0) || call.nanos() >= LEAST_CONSEQUENCE * culprit.cost;
  }

  private String kind() {
    return switch (culprit.kind) {
      case TRACER -> Finding.TRACER;
      case OFF_CORE -> Finding.STARVATION;
      case WORK -> isImbalance() ? Finding.IMBALANCE : culprit.pattern.word();
      default -> Finding.MPI_TIME;
    };
  }

  private boolean isImbalance() {
    boolean uneven = scope.efficiency().loadBalance().orElse(1) < ACCEPTABLE_BALANCE;
    boolean meeting =
        culprit.pattern.isCollective() && culprit.pattern != WaitPattern.LATE_BROADCAST;
    return culprit.moves() || uneven && meeting;
  }

  private String cause() {
    String ranks = Scope.ranks(culprit.processes);
    String who = Phrases.capitalized(ranks);
    String name = scope.activities().name(culprit.activity);
    boolean one = culprit.processes.size() == 1;
    String each = time(culprit.late() / culprit.processes.size());
    if (culprit.kind == Activities.Kind.OFF_CORE) {
      return "%s %s ready but without a core, and so %s late%s"
          .formatted(who, one ? "is" : "are", each, one ? "" : " on average");
    } else if (culprit.kind != Activities.Kind.WORK) {
      return "%s %s %s more than the others in %s, %s"
          .formatted(
              who,
              one ? "spends" : "each spend",
              each,
              CodeWords.call(name, excess),
              culprit.kind == Activities.Kind.TRACER ? "for the tracer" : "without waiting");
    }
    String region =
        culprit.activity == Activities.COMPUTATION ? "" : ", above all in the region " + name;
    boolean named = !excess.named().isEmpty();
    String place = CodeWords.work(excess);
    String where = named ? place + region : region + place;
    if (culprit.shape == Culprit.Shape.MOVING) {
      return "The imbalance moves: %s are the slowest by turns, each by %s in all%s"
          .formatted(ranks, each, where);
    } else if (culprit.shape == Culprit.Shape.SCATTERED) {
      return "The imbalance moves: the slowest of %s changes from step to step%s"
          .formatted(ranks, where);
    } else if (culprit.shape == Culprit.Shape.SERIAL) {
      return "%s compute one after another, each for %s%s".formatted(who, each, where);
    }
    String computes = who + (named ? " spend" : " compute") + (one ? "s " : " on average ");
    if (culprit.pattern == WaitPattern.LOCK_CONTENTION) {
      return who
          + (one ? " computes" : " each compute")
          + " while holding a lock, for "
          + each
          + where;
    }
    where = named ? CodeWords.afterOthers(where) : where;
    double instances = culprit.late() / culprit.processes.size();
    double overall = moreThanOthers();
    // Of ranks that are slow at the same time, only one comes last.
    return overall > AGREE * instances && AGREE * overall < culprit.late() && atMost.isEmpty()
        ? computes + time(overall) + " more than " + others() + where
        : computes + each + " more than the ranks that wait for " + (one ? "it" : "them") + where;
  }

  /** By name, if they are the fewer. */
  private String others() {
    Set<Integer> own = Set.copyOf(culprit.processes);
    List<Integer> others =
        scope.efficiency().ranks().stream()
            .map(Efficiency.Rank::process)
            .filter(process -> !own.contains(process))
            .toList();
    return others.size() < own.size() || others.size() == 1 ? Scope.ranks(others) : "the others";
  }

  /** Their mean useful time, less the median of the other ranks'. */
  private double moreThanOthers() {
    Set<Integer> own = Set.copyOf(culprit.processes);
    List<Efficiency.Rank> all = scope.efficiency().ranks();
    long[] others =
        all.stream()
            .filter(rank -> !own.contains(rank.process()))
            .mapToLong(Efficiency.Rank::useful)
            .sorted()
            .toArray();
    return others.length == 0
        ? 0
        : culprit.useful(scope)
            - (others[(others.length - 1) / 2] + others[others.length / 2]) / 2.0;
  }

  private String effect() {
    Map<String, Double> byCall = new TreeMap<>();
    for (Effects.InCall call : culprit.inCalls) {
      Map<CodePlace, Double> sites = culprit.effects.bySite(call);
      if (sites.isEmpty()) {
        byCall.merge(name(call), call.nanos(), Double::sum);
      }
      sites.forEach(
          (site, nanos) -> byCall.merge(name(call) + CallSite.where(site), nanos, Double::sum));
    }
    Map.Entry<String, Double> most =
        Collections.max(byCall.entrySet(), Map.Entry.comparingByValue());
    double part = most.getValue() / culprit.cost;
    List<Integer> victims =
        processes(
            culprit.inCalls.stream()
                .filter(this::isNoticeable)
                .flatMapToInt(Effects.InCall::timelines));
    return "%s wait %s%s in %s"
        .formatted(
            Phrases.counted(victims.size(), "rank", "ranks"),
            time(culprit.cost),
            part > 1 - LEAST_CONSEQUENCE
                ? ""
                : part > 0.5 ? ", most of it" : ", " + Phrases.percent(part) + " of it",
            most.getKey());
  }

  private Finding.Consequence consequence(Effects.InCall call) {
    List<Integer> victims = processes(call.timelines());
    Map<CodePlace, Double> sites = culprit.effects.bySite(call);
    String text =
        "%s %s %s in %s"
            .formatted(
                Phrases.capitalized(Scope.ranks(victims)),
                victims.size() == 1 ? "waits" : "wait",
                time(call.nanos()),
                CodeWords.call(name(call), sites));
    return new Finding.Consequence(
        call.longest().pattern(),
        name(call),
        text,
        Math.round(call.nanos()),
        victims,
        call.longest().place(scope.query()),
        culprit.effects.chain(scope.activities(), call).withWorkAt(excess.line()),
        CodeWords.dearest(sites));
  }

  private String name(Effects.InCall call) {
    return roles.name(call.longest().category());
  }

  private List<Integer> processes(IntStream timelines) {
    return timelines.map(scope::process).distinct().sorted().boxed().toList();
  }

  private String time(double nanos) {
    return atMost + Times.duration(Math.round(nanos));
  }
}
