package org.rankline.trace.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.rankline.core.Progress;
import org.rankline.trace.Drawable;
import org.rankline.trace.Oddity;
import org.rankline.trace.Overview;
import org.rankline.trace.Tally;
import org.rankline.trace.TimeRange;
import org.rankline.trace.analysis.links.Lives;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.index.Cursor;
import org.rankline.trace.index.Kind;
import org.rankline.trace.index.Query;

/** Picks the few things that are worth a user's time. docs/analysis.md gives the thresholds. */
final class Findings {
  private static final int MOST = 7;
  private static final long LEAST_NANOS = 1_000_000;
  private static final double LEAST_WAIT_SHARE = 0.05;
  private static final double LEAST_MPI_SHARE = 0.2;
  private static final double ACCEPTABLE_BALANCE = 0.8;

  /** A rank is named if its part is at least this much of the largest. */
  private static final double NAMED = 0.25;

  private static final int MOST_CAUSES = 3;
  private static final double EXPLAINED = 0.7;

  private final Query query;
  private final Overview overview;
  private final Roles roles;
  private final Efficiency efficiency;
  private final TimeRange run;
  private final Progress progress;
  private final List<Finding> found = new ArrayList<>();

  private Findings(Query query, Efficiency efficiency, Progress progress) {
    this.query = query;
    this.efficiency = efficiency;
    this.progress = progress;
    overview = query.overview();
    roles = new Roles(overview);
    run = efficiency.range();
  }

  static List<Finding> of(Query query, Waits waits, Efficiency efficiency, Progress progress) {
    Findings findings = new Findings(query, efficiency, progress);
    List<WaitTotals.Total> totals =
        WaitTotals.of(
            query.overview(), waits, efficiency.range(), Set.of(WaitTotals.By.CALL), progress);
    totals.forEach(findings::waiting);
    findings.imbalance(totals);
    findings.calls(waits);
    findings.found.sort(Comparator.comparingLong(Finding::cost).reversed());
    findings.unfinished(waits.lives);
    return findings.found.stream().limit(MOST).toList();
  }

  private double share(long nanos) {
    return nanos / ((double) run.length() * efficiency.ranks().size());
  }

  private boolean matters(long nanos, double leastShare) {
    return nanos >= LEAST_NANOS && share(nanos) >= leastShare;
  }

  private String name(int category) {
    return overview.categories().get(category).name();
  }

  private void waiting(WaitTotals.Total total) {
    if (!matters(total.nanos(), LEAST_WAIT_SHARE)) {
      return;
    }
    List<WaitTotals.Share> victims = large(total.victims());
    double mean = victims.stream().mapToLong(WaitTotals.Share::nanos).average().orElseThrow();
    WaitTotals.Key key = total.key();
    String text =
        "%s %s %s%s of the run in %s for %s"
            .formatted(
                Phrases.capitalized(ranks(victims)),
                victims.size() == 1 ? "waits" : "wait",
                key.atMost() ? "at most " : "",
                // The threads of a rank can together wait for longer than the run.
                Phrases.percent(Math.min(1, mean / run.length())),
                name(key.category()),
                causes(total));
    found.add(
        new Finding(
            key.pattern().word(),
            text,
            advice(key.pattern()),
            total.nanos(),
            share(total.nanos()),
            key.atMost(),
            total.worst().place(query)));
  }

  private static List<WaitTotals.Share> large(List<WaitTotals.Share> shares) {
    return shares.stream().filter(share -> share.nanos() >= NAMED * shares.get(0).nanos()).toList();
  }

  private static String ranks(List<WaitTotals.Share> shares) {
    return Phrases.ranks(shares.stream().mapToInt(WaitTotals.Share::process));
  }

  private static String causes(WaitTotals.Total total) {
    List<WaitTotals.Share> causes = large(total.causes());
    long explained = causes.stream().mapToLong(WaitTotals.Share::nanos).sum();
    if (causes.size() <= MOST_CAUSES && explained >= EXPLAINED * total.nanos()) {
      return ranks(causes);
    }
    WaitTotals.Share first = causes.get(0);
    return "%s, most for rank %d (%s)"
        .formatted(
            Phrases.counted(total.causes().size(), "rank", "different ranks"),
            first.process(),
            Phrases.percent((double) first.nanos() / total.nanos()));
  }

  private static String advice(WaitPattern pattern) {
    return switch (pattern) {
      case LATE_SENDER ->
          "The message is sent late. Send it sooner, or give the receiver work to do before it waits.";
      case LATE_RECEIVER ->
          "The send blocks until the receive is posted. Post it earlier with MPI_Irecv.";
      case WAIT_AT_BARRIER ->
          "The ranks reach the barrier at different times. Even out the work before it, or drop it.";
      case WAIT_AT_NXN ->
          "The ranks reach the collective at different times. Even out the work before it, or use its non-blocking form.";
      case LATE_BROADCAST -> "The root comes late. Take work off it, or broadcast sooner.";
      case EARLY_REDUCE ->
          "The root comes before the others. Even out their work, or give the root more to do first.";
    };
  }

  private void imbalance(List<WaitTotals.Total> totals) {
    double mean = efficiency.meanUseful();
    long most = efficiency.mostUseful();
    long cost = Math.round((most - mean) * efficiency.ranks().size());
    if (efficiency.loadBalance().orElse(1) >= ACCEPTABLE_BALANCE
        || !matters(cost, LEAST_WAIT_SHARE)) {
      return;
    }
    List<Efficiency.Rank> busiest =
        efficiency.ranks().stream()
            .filter(rank -> most - rank.useful() <= NAMED * (most - mean))
            .toList();
    Set<Integer> timelines =
        busiest.stream().map(Efficiency.Rank::timeline).collect(Collectors.toSet());
    Comparator<Wait> telling =
        Comparator.<Wait, Boolean>comparing(wait -> timelines.contains(wait.cause()))
            .thenComparingLong(Wait::length);
    String text =
        String.format(
            Locale.ROOT,
            "%s %s %.1f times as long as the average rank",
            Phrases.capitalized(Phrases.ranks(busiest.stream().mapToInt(Efficiency.Rank::process))),
            busiest.size() == 1 ? "computes" : "compute",
            most / mean);
    found.add(
        new Finding(
            Finding.IMBALANCE,
            text,
            "The others lose this time in MPI, so it overlaps their waits. Spread the work more evenly.",
            cost,
            share(cost),
            false,
            totals.stream()
                .map(WaitTotals.Total::worst)
                .max(telling)
                .map(wait -> wait.place(query))
                .orElse(null)));
  }

  /** Calls that are dear even without their waits, and the tracer's own time. */
  private void calls(Waits waits) {
    int[] mains = efficiency.ranks().stream().mapToInt(Efficiency.Rank::timeline).toArray();
    long[] waited = new long[overview.categories().size()];
    for (int timeline : mains) {
      waits.forEach(timeline, run, (wait, time) -> waited[wait.category()] += time);
    }
    for (Tally tally : query.profile(run, mains, progress)) {
      Role role = roles.of(tally.category());
      long cost = tally.exclusive() - waited[tally.category()];
      if (role == Role.TRACER && matters(cost, LEAST_WAIT_SHARE)) {
        addCall(
            Finding.TRACER,
            "The tracer takes %s of the run in %s",
            "This time is not the program's, and makes other ranks wait. Give the tracer a larger buffer.",
            tally,
            cost,
            mains);
      } else if (role.isMpi() && role != Role.FINALIZE && matters(cost, LEAST_MPI_SHARE)) {
        addCall(
            Finding.MPI_TIME,
            "The ranks spend %s of the run in %s, beyond any measured wait",
            "This is transfer, polling, or waiting that the trace cannot tell. Use fewer calls, or overlap them with work.",
            tally,
            cost,
            mains);
      }
    }
  }

  private void addCall(
      String kind, String form, String advice, Tally tally, long cost, int[] timelines) {
    Drawable longest = null;
    for (int i = 0; i < timelines.length && longest == null; i++) {
      Cursor state = query.cursor(timelines[i], Kind.STATES, run, tally.longest());
      while (longest == null && state.next()) {
        longest = state.category() == tally.category() ? state.drawable() : null;
      }
    }
    String text = form.formatted(Phrases.percent(share(cost)), name(tally.category()));
    Place place = longest == null ? null : new Place(longest, null);
    found.add(new Finding(kind, text, advice, cost, share(cost), false, place));
  }

  /** A run that hung or crashed inside MPI is told first, whatever else it did. */
  private void unfinished(Lives lives) {
    Map<Integer, List<Drawable>> byCall = new TreeMap<>();
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      for (Cursor half = query.cursor(timeline, Kind.LOOSE, TimeRange.ALL); half.next(); ) {
        Role role = roles.of(half.category());
        if (half.oddity() == Oddity.UNFINISHED_STATE
            && role.isMpi()
            && role != Role.FINALIZE
            && lives.finalizing(timeline) == Lives.NEVER) {
          byCall.computeIfAbsent(half.category(), key -> new ArrayList<>()).add(half.drawable());
          break;
        }
      }
    }
    if (byCall.isEmpty()) {
      return;
    }
    List<String> parts = new ArrayList<>();
    byCall.forEach(
        (category, halves) ->
            parts.add(
                Phrases.ranks(
                        halves.stream()
                            .mapToInt(half -> overview.timelines().get(half.timeline()).process()))
                    + " in "
                    + name(category)));
    Drawable first =
        byCall.values().stream()
            .flatMap(List::stream)
            .min(Comparator.comparingLong(Drawable::start))
            .orElseThrow();
    found.add(
        0,
        new Finding(
            Finding.UNFINISHED,
            "The trace ends with " + String.join(" and ", parts),
            "The run hung, crashed or was stopped there, or its trace is cut off.",
            0,
            0,
            false,
            new Place(first, null)));
  }
}
