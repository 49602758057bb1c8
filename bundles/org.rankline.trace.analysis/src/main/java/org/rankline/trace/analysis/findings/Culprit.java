package org.rankline.trace.analysis.findings;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Charge;
import org.rankline.trace.analysis.causes.Charges;
import org.rankline.trace.analysis.causes.Delays;
import org.rankline.trace.analysis.causes.Effects;
import org.rankline.trace.analysis.causes.Excess;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;

/** Like ranks that one kind of activity makes late, with all that follows from it. */
final class Culprit {
  /** How the delay behaves over the run. */
  enum Shape {
    /** Some of the ranks are slow throughout. */
    STEADY,
    /** Each of them also waits for the others. */
    MOVING,
    /** Their work scatters alike, and which of them comes last is chance. */
    SCATTERED,
    /** They hand the work on by messages, and only one works at a time. */
    SERIAL,
    /** Pairs of them answer each other, as in a ping-pong. */
    TURNS
  }

  /** A moving delay costs even the least hit of its ranks this part of what it costs the mean. */
  private static final double MOVES = 0.25;

  private static final double MOST = 0.5;
  private static final double DIRECT = 0.9;
  private static final double RECEIVED = 0.35;
  private static final int MANY = 3;

  final Activities.Kind kind;
  final List<Integer> processes;
  final double cost;
  final Effects effects;
  final List<Effects.InCall> inCalls;
  final Shape shape;

  /** The activity that costs most. */
  final int activity;

  /** The way in which the ranks themselves are mostly waited for. */
  final WaitPattern pattern;

  /** By rank, how long it waits because of them. */
  final Map<Integer, Double> suffered = new HashMap<>();

  private final Charges all;
  private final List<Charge> charges;
  private final double direct;

  Culprit(Scope scope, Charges all, List<Charge> charges) throws IOException {
    this(scope, all, charges, Set.of(), Shape.STEADY);
  }

  /** With ranks that are as slow, whether or not they ever come last, and the shape of them all. */
  Culprit(Scope scope, Charges all, List<Charge> charges, Set<Integer> equals, Shape ofEquals)
      throws IOException {
    this.all = all;
    this.charges = charges;
    processes =
        Stream.concat(charges.stream().map(Charge::process), equals.stream())
            .distinct()
            .sorted()
            .toList();
    cost = sum(charges);
    activity = largest(charges, Charge::activity, Charge::nanos);
    kind = scope.activities().kind(activity);
    effects = new Effects(scope.query(), all, charges, scope.progress());
    inCalls = effects.inCalls();
    direct = inCalls.stream().mapToDouble(Effects.InCall::direct).sum();
    pattern =
        direct > 0
            ? largest(inCalls, call -> call.longest().pattern(), Effects.InCall::direct)
            : effects.worstWait().pattern();
    for (int timeline = 0; timeline < scope.overview().timelines().size(); timeline++) {
      suffered.merge(scope.process(timeline), effects.suffered(timeline), Double::sum);
    }
    shape = equals.isEmpty() ? shape(scope) : ofEquals;
  }

  static double sum(List<Charge> charges) {
    return charges.stream().mapToDouble(Charge::nanos).sum();
  }

  /** The key with the greatest sum; of equal ones, the least. */
  static <T, K extends Comparable<K>> K largest(
      List<T> items, Function<T, K> key, ToDoubleFunction<T> amount) {
    Map<K, Double> sums = new TreeMap<>();
    items.forEach(item -> sums.merge(key.apply(item), amount.applyAsDouble(item), Double::sum));
    return Collections.max(sums.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private Shape shape(Scope scope) {
    if (processes.size() == 1) {
      return Shape.STEADY;
    }

    double mean = cost / scope.efficiency().ranks().size();
    long hit = processes.stream().filter(p -> suffered.get(p) >= MOVES * mean).count();
    boolean moving = hit == processes.size();
    boolean inTurn =
        kind == Activities.Kind.WORK && part(Delays.Contrast.IN_TURN) >= MOST && isHandedOn(scope);
    if (inTurn && moving && direct >= DIRECT * cost) {
      return Shape.TURNS;
    } else if (inTurn && hit >= processes.size() - 1 && direct < DIRECT * cost) {
      return Shape.SERIAL;
    }
    return moving ? Shape.MOVING : Shape.STEADY;
  }

  /** Whether the slowest rank changes from step to step. */
  boolean moves() {
    return shape == Shape.MOVING || shape == Shape.SCATTERED;
  }

  /**
   * Whether they are waited for by receives, and not by an exchange or a collective. In a pipeline,
   * half of the waiting is at the meeting after it.
   */
  boolean isHandedOn(Scope scope) {
    Roles roles = new Roles(scope.overview());
    double received = 0;
    for (Effects.InCall call : inCalls) {
      Role role = roles.of(call.longest().category());
      boolean single = role != Role.EXCHANGE && role != Role.WAIT_MANY;
      received += single && call.longest().pattern() == WaitPattern.LATE_SENDER ? call.nanos() : 0;
    }
    return received >= RECEIVED * cost;
  }

  /** Whether it is one rank that hands messages to many, which all wait for it directly. */
  boolean isHub(Scope scope) {
    return processes.size() == 1
        && direct >= DIRECT * cost
        && pattern == WaitPattern.LATE_SENDER
        && isHandedOn(scope)
        && inCalls.get(0).timelines().count() >= MANY;
  }

  /** The category of the call in which they are nearly always waited for; -1 if there is none. */
  int awaitedIn() {
    return inCalls.stream()
        .filter(call -> call.direct() > DIRECT * direct)
        .mapToInt(call -> call.longest().category())
        .findFirst()
        .orElse(-1);
  }

  /** Where in the code they spend more than those who wait. */
  Excess excess() {
    boolean work = kind == Activities.Kind.WORK;
    return all.excess(charges.stream().filter(it -> work || it.activity() == activity).toList());
  }

  /** Their mean useful time. */
  double useful(Scope scope) {
    Set<Integer> own = Set.copyOf(processes);
    return scope.efficiency().ranks().stream()
        .filter(rank -> own.contains(rank.process()))
        .mapToLong(Efficiency.Rank::useful)
        .average()
        .orElse(0);
  }

  /** The part of the cost that comes from instances of this contrast. */
  double part(Delays.Contrast contrast) {
    return charges.stream().mapToDouble(charge -> charge.nanos(contrast)).sum() / cost;
  }

  /** By how much they came late, over all instances and all of them. */
  double late() {
    return charges.stream().mapToInt(Charge::timeline).distinct().mapToDouble(effects::late).sum();
  }
}
