package org.rankline.trace.analysis.causes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.model.Contexts;

/**
 * Finds an {@link Excess}. Functions are compared wherever they are called from, as two ranks may
 * reach the same work in different ways.
 */
final class ExcessSearch {
  /** A function is named if its excess is so many standard deviations; a line of it, for fewer. */
  private static final double SURE = 3;

  private static final double LIKELY = 2;
  private static final double LEAST_SAMPLES = 5;
  private static final double LEAST_SHARE = 0.02;

  /** What the named functions leave is theirs up to this share; within their margin, up to more. */
  private static final double SMALL_REST = 0.1;

  private static final double LARGEST_REST = 0.35;
  private static final double MOST = 0.75;
  private static final int MOST_CALLERS = 3;

  /** In place of a function. */
  private static final int IDLE = -2;

  /** The time of both sides in some contexts. */
  private static final class Pair {
    final List<Integer> contexts = new ArrayList<>();
    double late;
    double others;

    double more() {
      return late - others;
    }
  }

  private final Stacks stacks;
  private final Contexts contexts;
  private final IntFunction<String> callNames;
  private final GapExcess gaps;
  private final double total;
  private final SampledTime late;
  private final SampledTime others;

  /** The contexts that no named function has yet. */
  private final Set<Integer> open = new TreeSet<>();

  private final Map<Integer, Pair> named = new LinkedHashMap<>();

  ExcessSearch(
      Stacks stacks,
      IntFunction<String> callNames,
      List<CodeProfile> ofLate,
      List<CodeProfile> ofOthers) {
    this.stacks = stacks;
    this.callNames = callNames;
    contexts = stacks.contexts();
    gaps = new GapExcess(ofLate, ofOthers);
    total = gaps.total();
    late = new SampledTime(ofLate, gaps.gaps()::contains);
    others = new SampledTime(ofOthers, gaps.gaps()::contains);
    // Fitting time that no sample saw, such as a sleep, would blame whatever else ran.
    double seen = late.sampled() - others.sampled();
    if (seen > total / 2 && seen > LIKELY * Math.sqrt(late.chance() + others.chance())) {
      late.fit();
      others.fit();
    }
    open.addAll(late.byContext().keySet());
    open.addAll(others.byContext().keySet());
  }

  Excess find() {
    if (total <= 0) {
      return Excess.UNKNOWN;
    }
    pairs(open, context -> new int[] {innermost(context)})
        .forEach(
            (function, pair) -> {
              if (function != -1 && isSure(pair)) {
                name(function, pair);
              }
            });
    boolean found = true;
    for (int i = 0; found && i < MOST_CALLERS && rest() > SMALL_REST * total; i++) {
      found = nameCaller();
    }
    double noise = LIKELY * Math.sqrt(sum(pair -> variance(pair, false)));
    boolean all = rest() < Math.min(LARGEST_REST * total, Math.max(SMALL_REST * total, noise));
    double whole = all ? sum(Pair::more) : total;
    List<Excess.Part> parts = new ArrayList<>();
    named.forEach((function, pair) -> parts.add(part(function, pair, whole)));
    if (!all) {
      parts.addAll(unnamed(rest() / total, noise / total));
    }
    parts.sort(Comparator.comparingDouble(Excess.Part::share).reversed());
    List<Map<Integer, Double>> places =
        parts.stream().filter(part -> part.code() != null).map(Excess.Part::contexts).toList();
    return new Excess(
        List.copyOf(parts),
        places.size() > 1 ? commonCaller() : null,
        places.isEmpty() ? null : reachedFrom(places.get(0)));
  }

  private int innermost(int context) {
    return stacks.isIdle(context) ? IDLE : contexts.function(stacks.worker(context));
  }

  private double sum(ToDoubleFunction<Pair> figure) {
    return named.values().stream().mapToDouble(figure).sum();
  }

  private double rest() {
    return total - sum(Pair::more);
  }

  private void name(int function, Pair pair) {
    named.put(function, pair);
    pair.contexts.forEach(open::remove);
  }

  /** Adds each context to all of its keys. */
  private Map<Integer, Pair> pairs(Collection<Integer> some, IntFunction<int[]> keys) {
    Map<Integer, Pair> pairs = new TreeMap<>();
    for (int context : some) {
      for (int key : keys.apply(context)) {
        Pair pair = pairs.computeIfAbsent(key, unused -> new Pair());
        pair.contexts.add(context);
        pair.late += late.byContext().getOrDefault(context, 0.0);
        pair.others += others.byContext().getOrDefault(context, 0.0);
      }
    }
    return pairs;
  }

  /** Time of the others that got no sample may still have been the function's. */
  private double variance(Pair pair, boolean ofLine) {
    double unseen = others.unit() > 0 ? 0 : Math.min(others.exact(), late.unit());
    // What the others do not run at all is an excess, however unevenly it was sampled. Their
    // unseen time is the most that they could have run it, and no standard deviation.
    double missed = Math.min(others.bias(), pair.others + others.unseen() / SURE);
    double bias = Math.min(late.bias(), pair.others + missed);
    return late.variance(pair.late, ofLine)
        + SampledTime.square(bias)
        + SampledTime.square(missed)
        + others.variance(pair.others, ofLine)
        + SampledTime.square(unseen);
  }

  private boolean isSure(Pair pair) {
    return pair.late >= LEAST_SAMPLES * late.unit()
        && pair.more() > LEAST_SHARE * total
        && pair.more() > SURE * Math.sqrt(variance(pair, false));
  }

  /**
   * Callees that are each too small to tell may be sure together. A function that also makes the
   * next MPI call would say no more than that call does.
   */
  private boolean nameCaller() {
    Map<Integer, Pair> callers =
        pairs(open, context -> stacks.isIdle(context) ? new int[0] : stacks.functions(context));
    callers.keySet().removeAll(aroundCalls());
    callers.keySet().removeAll(named.keySet());
    Map<Integer, Pair> leaves = pairs(open, context -> new int[] {innermost(context)});
    for (Pair pair : callers.values()) {
      // The others may reach the same callees by another way.
      double more =
          pair.contexts.stream()
              .map(this::innermost)
              .distinct()
              .mapToDouble(leaf -> Objects.requireNonNull(leaves.get(leaf)).more())
              .sum();
      pair.others = Math.max(pair.others, pair.late - more);
    }
    double rest = rest();
    callers.values().removeIf(pair -> !isSure(pair) || pair.more() < (1 - MOST) * rest);
    double best = callers.values().stream().mapToDouble(Pair::more).max().orElse(0);
    callers.values().removeIf(pair -> pair.more() < MOST * Math.min(best, rest));
    Optional<Map.Entry<Integer, Pair>> deepest = deepest(callers);
    deepest.ifPresent(entry -> name(entry.getKey(), entry.getValue()));
    return deepest.isPresent();
  }

  /** The functions from which the calls that end the gaps are made. */
  private Set<Integer> aroundCalls() {
    Set<Integer> functions = new HashSet<>();
    gaps.gaps().forEach(gap -> Arrays.stream(stacks.functions(gap.site())).forEach(functions::add));
    return functions;
  }

  private Optional<Map.Entry<Integer, Pair>> deepest(Map<Integer, Pair> functions) {
    return functions.entrySet().stream()
        .max(Comparator.comparingInt(it -> contexts.depth(dearest(it.getKey(), it.getValue()))));
  }

  /** The function's frame in the stack that the late side has most of. */
  private int dearest(int function, Pair pair) {
    Comparator<Integer> byTime = Comparator.comparing(c -> late.byContext().getOrDefault(c, 0.0));
    return stacks.frameOf(function, Collections.max(pair.contexts, byTime));
  }

  private Excess.Part part(int function, Pair pair, double whole) {
    Map<Integer, Double> shares = new HashMap<>();
    pairs(pair.contexts, context -> new int[] {context})
        .forEach((context, own) -> shares.put(context, own.more()));
    shares.values().removeIf(more -> more <= 0);
    double sum = shares.values().stream().mapToDouble(Double::doubleValue).sum();
    shares.replaceAll((context, more) -> more / sum);
    return new Excess.Part(
        function == IDLE ? null : place(function, pair),
        null,
        function == IDLE,
        pair.more() / whole,
        SampledTime.MARGIN * Math.sqrt(variance(pair, false)) / whole,
        Math.round(pair.late / late.unit()),
        shares);
  }

  /**
   * With the line that has most of the excess; with none if that may well be one that all share.
   */
  private CodePlace place(int function, Pair pair) {
    Frame frame = contexts.frame(dearest(function, pair));
    Map<Integer, Pair> lines =
        pairs(
            pair.contexts,
            context ->
                new int[] {contexts.frame(stacks.frameOf(function, context)).source().line()});
    lines.remove(0);
    if (pair.more() < MOST * pair.late) {
      lines.values().removeIf(line -> line.more() < LIKELY * Math.sqrt(variance(line, true)));
    }
    int line =
        lines.entrySet().stream()
            .max(Comparator.comparingDouble(entry -> entry.getValue().more()))
            .map(Map.Entry::getKey)
            .orElse(0);
    return new CodePlace(
        frame.function(), frame.module(), new SourceLine(frame.source().file(), line));
  }

  /** One part for each line whose call ends such work. */
  private List<Excess.Part> unnamed(double share, double margin) {
    Map<Optional<CallSite>, Map<Integer, Double>> byCall = new LinkedHashMap<>();
    gaps.shares()
        .forEach(
            (gap, part) ->
                byCall
                    .computeIfAbsent(next(gap), key -> new HashMap<>())
                    .merge(gap.site(), part, Double::sum));
    List<Excess.Part> parts = new ArrayList<>();
    byCall.forEach(
        (next, sites) -> {
          double sum = sites.values().stream().mapToDouble(Double::doubleValue).sum();
          sites.replaceAll((site, part) -> part / sum);
          parts.add(
              new Excess.Part(null, next.orElse(null), false, sum * share, sum * margin, 0, sites));
        });
    return parts;
  }

  private Optional<CallSite> next(Gaps.Gap gap) {
    return contexts
        .place(gap.site())
        .map(place -> new CallSite(callNames.apply(gap.category()), place));
  }

  private @Nullable CodePlace commonCaller() {
    List<Integer> blamed =
        named.values().stream()
            .flatMap(pair -> pair.contexts.stream())
            .filter(context -> !stacks.isIdle(context))
            .toList();
    Map<Integer, Pair> callers = pairs(blamed, stacks::functions);
    double least = (1 - SMALL_REST) * sum(Pair::more);
    callers.values().removeIf(pair -> pair.more() < least);
    return deepest(callers)
        .filter(it -> stacks.caller(dearest(it.getKey(), it.getValue())) != 0)
        .map(it -> contexts.frame(dearest(it.getKey(), it.getValue())).place())
        .orElse(null);
  }

  /** Goes up the stacks that hold most of the excess, to the last function with other callers. */
  private @Nullable CodePlace reachedFrom(Map<Integer, Double> shares) {
    Set<Integer> aroundCalls = aroundCalls();
    Map<Integer, Double> byCaller = new TreeMap<>();
    shares.forEach(
        (context, share) -> {
          int last = 0;
          for (int at = stacks.worker(context); at != 0; at = stacks.caller(at)) {
            int function = contexts.function(at);
            last =
                stacks.isShared(function) && !aroundCalls.contains(function)
                    ? stacks.caller(at)
                    : last;
          }
          if (last != 0 && contexts.function(last) != innermost(context)) {
            byCaller.merge(contexts.frameNumber(last), share, Double::sum);
          }
        });
    return byCaller.entrySet().stream()
        .filter(entry -> entry.getValue() >= MOST)
        .map(entry -> contexts.frames().get(entry.getKey()).place())
        .findFirst()
        .orElse(null);
  }
}
