package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.analysis.waits.WaitTotals.Share;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** Picks the few things that are worth a user's time. docs/waits.md gives the thresholds. */
public final class Findings {
  private static final int MOST = 7;
  private static final long LEAST_NANOS = 1_000_000;
  private static final double LEAST_WAIT_SHARE = 0.05;
  private static final double LEAST_MPI_SHARE = 0.2;
  private static final double ACCEPTABLE_BALANCE = 0.8;

  private final Query query;
  private final Overview overview;
  private final Roles roles;
  private final Waits waits;
  private final Efficiency efficiency;
  private final TimeRange run;
  private final Progress progress;
  private final List<Finding> found = new ArrayList<>();

  /** For each finding that only follows from another, that other. */
  private final Map<Finding, Finding> sources = new IdentityHashMap<>();

  /** The world ranks of which more than one thread waits. */
  private final Set<Integer> threaded = new HashSet<>();

  private Findings(Query query, Waits waits, Efficiency efficiency, Progress progress) {
    this.query = query;
    this.waits = waits;
    this.efficiency = efficiency;
    this.progress = progress;
    overview = query.overview();
    roles = new Roles(overview);
    run = efficiency.range();
    Set<Integer> waiting = new HashSet<>();
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      int process = overview.timelines().get(timeline).process();
      if (waits.first(timeline) < waits.end(timeline) && !waiting.add(process)) {
        threaded.add(process);
      }
    }
  }

  public static List<Finding> of(
      Query query, Waits waits, Efficiency efficiency, Optional<Hang> hang, Progress progress) {
    Findings findings = new Findings(query, waits, efficiency, progress);
    List<Total> totals =
        WaitTotals.of(
            query.overview(), waits, efficiency.range(), Set.of(WaitTotals.By.CALL), progress);
    findings.waiting(totals);
    findings.imbalance(totals);
    findings.calls();
    findings.rank();
    // Told first, whatever else the run did.
    hang.map(HangFinding::of).ifPresent(finding -> findings.found.add(0, finding));
    return findings.found.stream().limit(MOST).toList();
  }

  /** By cost, but a source moves up to stand before what follows from it. */
  private void rank() {
    found.sort(Comparator.comparingLong(Finding::cost).reversed());
    Set<Finding> ranked = new LinkedHashSet<>();
    for (Finding finding : found) {
      List<Finding> chain = new ArrayList<>();
      for (Finding at = finding; at != null && !chain.contains(at); at = sources.get(at)) {
        chain.add(0, at);
      }
      ranked.addAll(chain);
    }
    found.clear();
    found.addAll(ranked);
  }

  /** The threads of a rank can together wait for longer than the run. */
  private double share(long nanos) {
    return Math.min(1, nanos / ((double) run.length() * efficiency.ranks().size()));
  }

  private boolean matters(long nanos, double leastShare) {
    return nanos >= LEAST_NANOS && share(nanos) >= leastShare;
  }

  private void waiting(List<Total> totals) {
    List<Total> dear = totals.stream().filter(t -> matters(t.nanos(), LEAST_WAIT_SHARE)).toList();
    Map<Total, Finding> findings = new IdentityHashMap<>();
    Map<Total, Total> follows = new IdentityHashMap<>();
    for (Total total : dear) {
      KnockOn knockOn = KnockOn.of(total, dear, overview, waits, run, progress).orElse(null);
      findings.put(total, waiting(total, knockOn));
      found.add(findings.get(total));
      if (knockOn != null) {
        follows.put(total, knockOn.source());
      }
    }
    follows.forEach((total, source) -> sources.put(findings.get(total), findings.get(source)));
  }

  private Finding waiting(Total total, KnockOn knockOn) {
    List<Share> victims = Blame.chief(total.victims());
    boolean threads = !Collections.disjoint(threaded, processes(victims));
    WaitTotals.Key key = total.key();
    String text =
        "%s %s %s%s of the run in %s for %s"
            .formatted(
                Phrases.capitalized((threads ? "the threads of " : "") + Blame.ranks(victims)),
                threads ? "together wait" : victims.size() == 1 ? "waits" : "wait",
                key.atMost() ? "at most " : "",
                Phrases.percent((double) Blame.sum(victims) / victims.size() / run.length()),
                roles.name(key.category()),
                Blame.causes(victims, total.causes()));
    String advice = advice(key.pattern());
    if (knockOn != null) {
      List<Share> between = Blame.chief(total.causes());
      if (Collections.disjoint(processes(between), processes(victims))) {
        text +=
            ", which in turn %s for %s"
                .formatted(
                    between.size() == 1 ? "waits" : "wait",
                    Blame.causes(between, knockOn.causes()));
      }
      advice =
          "This follows from the wait in %s. Shorten that one first."
              .formatted(roles.name(knockOn.source().key().category()));
    }
    return new Finding(
        key.pattern().word(),
        text,
        advice,
        total.nanos(),
        share(total.nanos()),
        key.atMost(),
        total.worst().place(query));
  }

  private static Set<Integer> processes(List<Share> shares) {
    return shares.stream().map(Share::process).collect(Collectors.toSet());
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
      default -> "Even out the work before the call.";
    };
  }

  private void imbalance(List<Total> totals) {
    double mean = efficiency.meanUseful();
    long most = efficiency.mostUseful();
    long cost = Math.round((most - mean) * efficiency.ranks().size());
    if (efficiency.loadBalance().orElse(1) >= ACCEPTABLE_BALANCE
        || !matters(cost, LEAST_WAIT_SHARE)) {
      return;
    }
    List<Efficiency.Rank> busiest =
        efficiency.ranks().stream()
            .filter(rank -> most - rank.useful() <= Blame.NAMED * (most - mean))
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
                .map(Total::worst)
                .max(telling)
                .map(wait -> wait.place(query))
                .orElse(null)));
  }

  /** Calls that are dear even without their waits, and the tracer's own time. */
  private void calls() {
    int[] mains = efficiency.ranks().stream().mapToInt(Efficiency.Rank::timeline).toArray();
    List<Tally> tallies = query.profile(run, mains, progress);
    long[] costs = beyondWaits(tallies, mains);
    for (Tally tally : tallies) {
      Role role = roles.of(tally.category());
      long cost = costs[tally.category()];
      if (role == Role.TRACER && matters(cost, LEAST_WAIT_SHARE)) {
        addCall(
            Finding.TRACER,
            ", for the tracer",
            "This time is not the program's, and makes other ranks wait. Give the tracer a larger buffer.",
            tally,
            cost);
      } else if (role == Role.OTHER && matters(cost, LEAST_MPI_SHARE)) {
        addCall(
            Finding.MPI_TIME,
            "",
            "No pattern measures waiting in this call, so the time may be its work or a wait for other ranks. Look at when they enter it.",
            tally,
            cost);
      } else if (role.isMpi() && role != Role.FINALIZE && matters(cost, LEAST_MPI_SHARE)) {
        addCall(
            Finding.MPI_TIME,
            ", beyond any measured wait",
            "This is transfer, polling, or waiting that the trace cannot tell. Use fewer calls, or overlap them with work.",
            tally,
            cost);
      }
    }
  }

  /** By category, the exclusive time of these timelines without their waits. */
  private long[] beyondWaits(List<Tally> tallies, int... timelines) {
    long[] costs = new long[overview.categories().size()];
    tallies.forEach(tally -> costs[tally.category()] = tally.exclusive());
    for (int timeline : timelines) {
      progress.checkCancelled();
      waits.scan(timeline, run, (wait, time) -> costs[waits.category(wait)] -= time);
    }
    return costs;
  }

  private void addCall(String kind, String ending, String advice, Tally tally, long cost) {
    int category = tally.category();
    List<Share> shares = new ArrayList<>();
    Drawable longest = null;
    for (Efficiency.Rank rank : efficiency.ranks()) {
      List<Tally> own = query.profile(run, new int[] {rank.timeline()}, progress);
      shares.add(new Share(rank.process(), beyondWaits(own, rank.timeline())[category]));
      Cursor state = query.cursor(rank.timeline(), DrawableKind.STATES, run, tally.longest());
      while (longest == null && state.next()) {
        longest = state.category() == category ? state.drawable() : null;
      }
    }
    shares.removeIf(share -> share.nanos() <= 0);
    shares.sort(Share.LARGEST_FIRST);
    List<Share> named = Blame.chief(shares);
    String text =
        "%s %s %s of the run in %s%s"
            .formatted(
                Phrases.capitalized(Blame.ranks(named)),
                named.size() == 1 ? "spends" : "spend",
                Phrases.percent((double) Blame.sum(named) / named.size() / run.length()),
                roles.name(category),
                ending);
    Place place = longest == null ? null : new Place(longest, null);
    found.add(new Finding(kind, text, advice, cost, share(cost), false, place));
  }
}
