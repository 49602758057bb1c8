package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.rankline.trace.Capability;
import org.rankline.trace.CodePlace;
import org.rankline.trace.OpenCall;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/** Finds what costs the ranks their own time: an MPI call, the tracer, or the lack of a core. */
final class OwnTime {
  private static final double LEAST_MPI_SHARE = 0.2;

  /** The ranks that are named have at least this part together. */
  private static final double MOST = 0.7;

  /** One timeline's time in one activity, and the longest stretch of it. */
  private static final class Spent {
    final int timeline;
    long nanos;
    long longest;
    long at;

    Spent(int timeline) {
      this.timeline = timeline;
    }
  }

  /** A finding about one activity. */
  record Found(int activity, Finding finding) {}

  private final Scope scope;
  private final Activities activities;
  private final Map<Integer, List<Spent>> byActivity = new TreeMap<>();

  private OwnTime(Scope scope) {
    this.scope = scope;
    activities = scope.activities();
  }

  /** Looks only if there is enough such time, or if other ranks are known to wait for some. */
  static List<Found> findings(Scope scope, boolean awaited) {
    List<Efficiency.Rank> ranks = scope.efficiency().ranks();
    double mpi = ranks.stream().mapToDouble(Efficiency.Rank::mpi).sum();
    double other = ranks.stream().mapToDouble(rank -> rank.tracer() + rank.offCore()).sum();
    if (!awaited
        && !scope.matters(mpi, LEAST_MPI_SHARE)
        && !scope.matters(other, Culprits.LEAST_SHARE)) {
      return List.of();
    }
    OwnTime own = new OwnTime(scope);
    Parallel.forEach(ranks.size(), i -> own.measure(ranks.get(i).timeline()));
    List<Found> found = new ArrayList<>();
    own.byActivity.forEach(
        (activity, spent) ->
            own.finding(activity, spent).ifPresent(it -> found.add(new Found(activity, it))));
    return found;
  }

  /** Up to a hang, in which a polling loop would be all MPI time. */
  private void measure(int timeline) {
    scope.progress().checkCancelled();
    Spent[] own = new Spent[activities.count()];
    long stuck = scope.overview().openCall(timeline).map(OpenCall::since).orElse(Long.MAX_VALUE);
    long end = Math.min(stuck, scope.span().range().to() - scope.efficiency().hang());
    for (TimeRange part : scope.span().parts()) {
      activities.scan(
          timeline,
          new TimeRange(Math.min(end, part.from()), Math.min(end, part.to())),
          (from, to, activity) -> {
            if (own[activity] == null) {
              own[activity] = new Spent(timeline);
            }
            own[activity].nanos += to - from;
            if (to - from > own[activity].longest) {
              own[activity].longest = to - from;
              own[activity].at = from;
            }
          });
    }
    synchronized (byActivity) {
      for (int activity = 0; activity < own.length; activity++) {
        if (own[activity] != null && leastShare(activity) <= 1) {
          byActivity.computeIfAbsent(activity, key -> new ArrayList<>()).add(own[activity]);
        }
      }
    }
  }

  /** From what share of all time it is a finding. */
  private double leastShare(int activity) {
    return switch (activities.kind(activity)) {
      case MPI -> LEAST_MPI_SHARE;
      case TRACER -> Culprits.LEAST_SHARE;
      case OFF_CORE -> Culprits.LEAST_SHARE_OF_NOISE;
      default -> Double.POSITIVE_INFINITY;
    };
  }

  private Optional<Finding> finding(int activity, List<Spent> all) {
    long cost = sum(all);
    int category = activities.category(activity);
    if (!scope.matters(cost, Culprits.LEAST_SHARE)
        || category >= 0 && new Roles(scope.overview()).of(category) == Role.FINALIZE) {
      return Optional.empty();
    }
    all.sort(Comparator.<Spent>comparingLong(s -> -s.nanos).thenComparingInt(s -> s.timeline));
    List<Spent> large =
        all.stream().filter(s -> s.nanos >= Culprits.ALIKE * all.get(0).nanos).toList();
    List<Spent> named = sum(large) >= MOST * cost ? large : all;
    List<Integer> processes = named.stream().map(s -> scope.process(s.timeline)).sorted().toList();
    double part = (double) sum(named) / named.size() / scope.span().length();
    if (activities.kind(activity) == Activities.Kind.MPI) {
      int[] timelines = named.stream().mapToInt(spent -> spent.timeline).toArray();
      Optional<Finding> stalled = Stalls.finding(scope, category, timelines, cost, part);
      if (stalled.isPresent()) {
        return stalled;
      }
    }
    if (!scope.matters(cost, leastShare(activity))) {
      return Optional.empty();
    }
    String start =
        "%s %s %s of the time "
            .formatted(
                Phrases.capitalized(Scope.ranks(processes)),
                named.size() == 1 ? "spends" : "spend",
                Phrases.percent(part));
    String kind = Finding.MPI_TIME;
    Map<CodePlace, Double> sites = sites(category, named);
    String end =
        "in " + CodeWords.call(activities.name(activity), sites) + ", beyond any measured wait";
    String advice = Advice.MPI_TIME;
    if (activities.kind(activity) == Activities.Kind.TRACER) {
      kind = Finding.TRACER;
      end = "in " + activities.name(activity) + ", for the tracer";
      advice = Advice.TRACER;
    } else if (activities.kind(activity) == Activities.Kind.OFF_CORE) {
      kind = Finding.STARVATION;
      end = "ready but without a core";
      advice = Advice.onStarvation(scope, processes);
    }
    Place place = place(Collections.max(all, Comparator.comparingLong(s -> s.longest)), category);
    return Optional.of(
        new Finding(
            kind,
            start + end,
            advice,
            cost,
            scope.share(cost),
            false,
            place,
            processes,
            List.of(),
            Chain.NONE,
            CodeWords.dearest(sites)));
  }

  /** The time of these timelines' calls of a category, by the line that made them. */
  private Map<CodePlace, Double> sites(int category, List<Spent> named) {
    Map<CodePlace, Double> sites = new LinkedHashMap<>();
    if (category >= 0 && scope.overview().has(Capability.CALL_SITES)) {
      ContextTimes times = new ContextTimes();
      Stacks stacks = scope.waits().stacks;
      for (Spent spent : named) {
        scope.query().addContextTimes(spent.timeline, scope.span().range(), times);
        scope
            .waits()
            .scan(
                spent.timeline,
                scope.span().range(),
                (wait, nanos) ->
                    times.add(scope.waits().site(wait), scope.waits().category(wait), -nanos, 0));
      }
      times.forEach(
          (site, its, nanos, count) -> {
            if (its == category && site != 0 && nanos > 0) {
              sites.merge(stacks.place(site), (double) nanos, Double::sum);
            }
          });
    }
    return sites;
  }

  private static long sum(List<Spent> all) {
    return all.stream().mapToLong(spent -> spent.nanos).sum();
  }

  /** The state that holds the stretch, or for time off the core the one that it ends in or at. */
  private Place place(Spent spent, int category) {
    long time = category < 0 ? spent.at + spent.longest - 1 : spent.at;
    Drawable found = null;
    Cursor state =
        scope.query().cursor(spent.timeline, DrawableKind.STATES, new TimeRange(time, time + 2));
    while (state.next()) {
      found = category < 0 || state.category() == category ? state.drawable() : found;
    }
    if (found == null) {
      return null;
    }
    return category < 0
        ? new Place(found, null, new TimeRange(spent.at, Math.max(found.end(), time + 1)))
        : new Place(found, null);
  }
}
