package org.rankline.trace.analysis.causes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Divides one category's time on the critical path by function, or else by call site. */
public final class PathParts {
  private static final int CHECK_EVERY = 1 << 14;

  /** Only so many categories are divided, as each takes a pass over the path. */
  private static final int MOST_CATEGORIES = 12;

  private static final double LEAST_SAMPLES = 5;
  private static final double LEAST_SHARE = 0.005;

  /** With less of it in named functions, work is divided by the calls that follow it. */
  private static final double NAMED = 0.5;

  private final Activities activities;
  private final Stacks stacks;
  private final CriticalPath.Load load;
  private final int activity;
  private final Map<Integer, CodeProfile> onPath = new TreeMap<>();
  private final CodeProfile mean = new CodeProfile();
  private final List<PathPart> parts = new ArrayList<>();

  /** By rank, what of the category's time no part has yet. */
  private final Map<Integer, Long> left = new TreeMap<>();

  private PathParts(Activities activities, Stacks stacks, CriticalPath.Load load) {
    this.activities = activities;
    this.stacks = stacks;
    this.load = load;
    activity = load.category() < 0 ? Activities.COMPUTATION : Activities.of(load.category());
  }

  /** The parts of the path in a span, the longest first. They add up to it. */
  public static List<PathPart> of(
      Query query, Waits waits, Threads threads, CriticalPath path, Span span, Progress progress)
      throws IOException {
    Overview overview = query.overview();
    Activities activities = new Activities(query, waits, progress);
    Map<Integer, PathParts> all = new LinkedHashMap<>();
    for (CriticalPath.Load load : path.loads(query, waits, threads, progress)) {
      all.put(load.category(), new PathParts(activities, waits.stacks, load));
    }
    for (CriticalPath.Share share : path.shares()) {
      int process = overview.timelines().get(share.timeline()).process();
      Objects.requireNonNull(all.get(share.category()))
          .left
          .merge(process, share.nanos(), Long::sum);
    }
    if (!waits.stacks.isEmpty() && path.segments() > 0) {
      int[] working =
          IntStream.range(0, overview.timelines().size())
              .filter(i -> threads.works(i) && span.has(overview.timelines().get(i).process()))
              .toArray();
      try (CodeTimes times =
          new CodeTimes(query, activities, waits.stacks, threads.samples, span.range())) {
        for (PathParts one : all.values().stream().limit(MOST_CATEGORIES).toList()) {
          if (one.load.nanos() >= LEAST_SHARE * path.length()) {
            one.measurePath(overview, times, path, progress);
            one.measureMean(times, working, span, progress);
            one.divide();
          }
        }
      }
    }
    return all.values().stream()
        .flatMap(PathParts::withRest)
        .sorted(Comparator.comparingLong(PathPart::nanos).reversed())
        .toList();
  }

  private void measurePath(
      Overview overview, CodeTimes times, CriticalPath path, Progress progress) {
    for (long i = 0; i < path.segments(); i++) {
      if (i % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      int process = overview.timelines().get(path.timeline(i)).process();
      CodeProfile own = onPath.computeIfAbsent(process, key -> new CodeProfile());
      times.add(path.timeline(i), path.from(i), path.to(i), activity, 1, own);
    }
  }

  private void measureMean(CodeTimes times, int[] working, Span span, Progress progress) {
    for (int timeline : working) {
      progress.checkCancelled();
      for (TimeRange part : span.parts()) {
        times.add(timeline, part.from(), part.to(), activity, 1.0 / working.length, mean);
      }
    }
  }

  private void divide() {
    onPath.values().forEach(profile -> profile.parts.remove(CodeProfile.BESIDE));
    mean.parts.remove(CodeProfile.BESIDE);
    if (!divideByFunction()) {
      divideByCall();
    }
  }

  private boolean divideByFunction() {
    SampledTime path = new SampledTime(onPath.values(), gap -> true);
    SampledTime usual = new SampledTime(List.of(mean), gap -> true);
    path.fit();
    usual.fit();
    Map<Integer, Double> functions = byFunction(path.byContext());
    double least = Math.max(LEAST_SAMPLES * path.unit(), LEAST_SHARE * path.exact());
    functions.remove(-1);
    functions.values().removeIf(nanos -> nanos < least);
    if (functions.values().stream().mapToDouble(Double::doubleValue).sum()
        <= NAMED * path.exact()) {
      return false;
    }
    Map<Integer, Double> means = byFunction(usual.byContext());
    Map<Integer, Map<Integer, Double>> byProcess = new HashMap<>();
    onPath.forEach(
        (process, own) ->
            byFunction(new SampledTime(List.of(own), gap -> true).byContext())
                .forEach(
                    (function, nanos) ->
                        byProcess
                            .computeIfAbsent(function, key -> new TreeMap<>())
                            .put(process, nanos)));
    Map<Integer, CodePlace> lines = dearestLines(path.byContext());
    functions.forEach(
        (function, nanos) -> {
          double other = means.getOrDefault(function, 0.0);
          double variance =
              path.variance(nanos, false)
                  + usual.variance(other, false)
                  + SampledTime.square(Math.min(nanos, path.bias()));
          add(
              lines.get(function),
              null,
              nanos,
              other,
              SampledTime.MARGIN * Math.sqrt(variance),
              byProcess.getOrDefault(function, Map.of()));
        });
    return true;
  }

  private Map<Integer, Double> byFunction(Map<Integer, Double> byContext) {
    Map<Integer, Double> sums = new TreeMap<>();
    byContext.forEach(
        (context, nanos) ->
            sums.merge(stacks.contexts().function(stacks.worker(context)), nanos, Double::sum));
    return sums;
  }

  private Map<Integer, CodePlace> dearestLines(Map<Integer, Double> byContext) {
    Contexts contexts = stacks.contexts();
    Map<Integer, Double> byFrame = new HashMap<>();
    Map<Integer, Integer> dearest = new HashMap<>();
    new TreeMap<>(byContext)
        .forEach(
            (context, nanos) -> {
              int own = stacks.worker(context);
              if (own != 0) {
                double sum = byFrame.merge(contexts.frameNumber(own), nanos, Double::sum);
                dearest.merge(
                    contexts.function(own),
                    contexts.frameNumber(own),
                    (old, next) -> sum > byFrame.getOrDefault(old, 0.0) ? next : old);
              }
            });
    Map<Integer, CodePlace> lines = new HashMap<>();
    dearest.forEach((function, frame) -> lines.put(function, contexts.frames().get(frame).place()));
    return lines;
  }

  private void divideByCall() {
    Map<CallSite, Double> means = byCall(mean);
    Map<CallSite, Map<Integer, Double>> calls = new HashMap<>();
    onPath.forEach(
        (process, own) ->
            byCall(own)
                .forEach(
                    (call, nanos) ->
                        calls.computeIfAbsent(call, key -> new TreeMap<>()).put(process, nanos)));
    calls.forEach(
        (call, byProcess) -> {
          double nanos = byProcess.values().stream().mapToDouble(Double::doubleValue).sum();
          add(null, call, nanos, means.getOrDefault(call, 0.0), 0, byProcess);
        });
  }

  private Map<CallSite, Double> byCall(CodeProfile profile) {
    Map<CallSite, Double> sums = new HashMap<>();
    profile.parts.forEach(
        (gap, part) -> {
          if (gap.site() != 0) {
            CallSite call = new CallSite(activities.call(gap.category()), stacks.place(gap.site()));
            sums.merge(call, part.exact, Double::sum);
          }
        });
    return sums;
  }

  private void add(
      @Nullable CodePlace code,
      @Nullable CallSite next,
      double nanos,
      double usual,
      double margin,
      Map<Integer, Double> weights) {
    double sum = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    Map<Integer, Long> byProcess = new TreeMap<>();
    weights.forEach((process, weight) -> byProcess.put(process, (long) (nanos * weight / sum)));
    long own = Math.min(load.nanos() - given(), Math.round(nanos));
    byProcess.forEach((process, part) -> left.merge(process, -part, Long::sum));
    if (own > 0) {
      long imbalance = Math.max(0, own - Math.round(usual));
      parts.add(part(code, next, own, imbalance, Math.round(margin), byProcess));
    }
  }

  private long given() {
    return parts.stream().mapToLong(PathPart::nanos).sum();
  }

  private PathPart part(
      @Nullable CodePlace code,
      @Nullable CallSite next,
      long nanos,
      long imbalance,
      long margin,
      Map<Integer, Long> byProcess) {
    String name = activities.name(activity);
    return new PathPart(load.category(), name, code, next, nanos, imbalance, margin, byProcess);
  }

  /** The rest is time off the core, and functions with too few samples. */
  private Stream<PathPart> withRest() {
    long rest = load.nanos() - given();
    long imbalance = load.imbalance() - parts.stream().mapToLong(PathPart::imbalance).sum();
    left.replaceAll((process, nanos) -> Math.max(0, nanos));
    PathPart last = part(null, null, rest, Math.max(0, Math.min(rest, imbalance)), 0, left);
    return Stream.concat(parts.stream(), Stream.of(last).filter(part -> rest > 0));
  }
}
