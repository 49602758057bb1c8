package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.rankline.trace.Capability;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.causes.Excess;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.model.Times;

/** Finds ranks whose threads idle while one of them works on, as their samples show. */
final class ThreadImbalance {
  private static final String ADVICE =
      "Spread the work more evenly among the threads, as with schedule(dynamic); if one thread has it alone, share it.";

  /** A thread that is of no OpenMP team counts if it has this part of the busiest one's work. */
  private static final double SHARES_WORK = 0.1;

  /** One thread's samples in the span. */
  private static final class Sampled {
    final int timeline;
    final Map<Integer, Double> byContext = new HashMap<>();
    final Map<Integer, Double> byFunction = new HashMap<>();
    double work;
    double idle;
    long count;
    boolean inTeam;

    Sampled(int timeline) {
      this.timeline = timeline;
    }
  }

  /**
   * What one rank loses.
   *
   * @param more how much longer the busiest thread works than the others idle meanwhile, on average
   */
  private record Loss(int timeline, int others, double more, Excess excess) {
    /** How much sooner it would be done, were the work spread evenly. */
    double cost() {
      return more * others / (others + 1);
    }
  }

  private final Scope scope;
  private final Stacks stacks;

  private ThreadImbalance(Scope scope) {
    this.scope = scope;
    stacks = scope.waits().stacks;
  }

  /** One for each function that matters. */
  static List<Finding> findings(Scope scope) {
    if (!scope.overview().has(Capability.SAMPLES)) {
      return List.of();
    }
    ThreadImbalance search = new ThreadImbalance(scope);
    Ranks ranks = new Ranks(scope.overview());
    Map<String, List<Loss>> byFunction = new TreeMap<>();
    for (int rank = 0; rank < ranks.count(); rank++) {
      scope.progress().checkCancelled();
      if (scope.span().has(ranks.process(rank)) && ranks.threads(rank).count() > 1) {
        search
            .loss(ranks.threads(rank).mapToObj(search::read).toList())
            .ifPresent(
                loss -> {
                  CodePlace code = Objects.requireNonNull(loss.excess.named().get(0).code());
                  byFunction.computeIfAbsent(code.function(), key -> new ArrayList<>()).add(loss);
                });
      }
    }
    return byFunction.values().stream()
        .map(search::finding)
        .filter(finding -> scope.matters(finding.cost(), Culprits.LEAST_SHARE))
        .toList();
  }

  private Sampled read(int timeline) {
    Sampled thread = new Sampled(timeline);
    ContextTimes times = new ContextTimes();
    scope.span().parts().forEach(part -> scope.query().addContextTimes(timeline, part, times));
    times.forEach(
        (context, category, nanos, count) -> {
          if (category != ContextTimes.SAMPLES) {
            return;
          }
          thread.inTeam |= stacks.isInTeam(context);
          if (stacks.isIdle(context)) {
            thread.idle += nanos;
          } else if (stacks.worker(context) != 0) {
            thread.work += nanos;
            thread.count += count;
            thread.byContext.put(context, (double) nanos);
            int function = stacks.contexts().function(stacks.worker(context));
            thread.byFunction.merge(function, (double) nanos, Double::sum);
          }
        });
    return thread;
  }

  /** A thread with a job of its own, such as a logger, is not of the team. */
  private Optional<Loss> loss(List<Sampled> threads) {
    List<Sampled> team =
        threads.stream()
            .filter(it -> it.inTeam || threads.stream().anyMatch(other -> sharesWork(it, other)))
            .toList();
    if (team.size() < 2) {
      return Optional.empty();
    }
    Sampled busiest = Collections.max(team, Comparator.comparingDouble(it -> it.work));
    int others = team.size() - 1;
    Map<Integer, Double> mean = new HashMap<>();
    double more = 0;
    for (Sampled thread : team) {
      if (thread != busiest) {
        thread.byContext.forEach(
            (context, nanos) -> mean.merge(context, nanos / others, Double::sum));
        // One that communicates meanwhile does not idle.
        more += Math.min(busiest.work - thread.work, thread.idle) / others;
      }
    }
    if (more <= 0) {
      return Optional.empty();
    }
    Excess excess = Excess.between(stacks, busiest.byContext, mean, busiest.work / busiest.count);
    return excess.named().isEmpty()
        ? Optional.empty()
        : Optional.of(new Loss(busiest.timeline, others, more, excess));
  }

  /** Whether the other, which idles at times, does a part of the one's main work. */
  private static boolean sharesWork(Sampled one, Sampled other) {
    if (one == other || one.byFunction.isEmpty() || one.idle + other.idle == 0) {
      return false;
    }
    double common = 0;
    for (Map.Entry<Integer, Double> own : one.byFunction.entrySet()) {
      common += Math.min(own.getValue(), other.byFunction.getOrDefault(own.getKey(), 0.0));
    }
    double less = Math.min(one.work, other.work);
    return common > (other.inTeam ? less / 2 : SHARES_WORK * Math.max(one.work, other.work));
  }

  private Finding finding(List<Loss> losses) {
    Loss worst = Collections.max(losses, Comparator.comparingDouble(Loss::cost));
    List<Loss> alike =
        losses.stream().filter(it -> it.cost() >= Culprits.ALIKE * worst.cost()).toList();
    List<Integer> processes = alike.stream().map(loss -> scope.process(loss.timeline)).toList();
    double cost = alike.stream().mapToDouble(Loss::cost).sum();
    double more = alike.stream().mapToDouble(Loss::more).average().orElseThrow();
    int thread = scope.overview().timelines().get(worst.timeline).thread();
    String who =
        alike.size() == 1
            ? "Thread %d of %s".formatted(thread, Scope.ranks(processes))
            : "On each of %s, one thread".formatted(Scope.ranks(processes));
    String text =
        "%s spends about %s more than the rank's other %s%s. %s meanwhile"
            .formatted(
                who,
                Times.duration(Math.round(more)),
                worst.others == 1 ? "thread" : "threads",
                CodeWords.afterOthers(CodeWords.work(worst.excess)),
                worst.others == 1 ? "That one idles" : "They idle");
    return new Finding(
        Finding.THREAD_IMBALANCE,
        text,
        ADVICE,
        Math.round(cost),
        scope.share(cost),
        false,
        null,
        processes,
        List.of(),
        Chain.NONE,
        worst.excess.line());
  }
}
