package org.rankline.trace.analysis.findings;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.causes.Causes;
import org.rankline.trace.analysis.causes.Charges;
import org.rankline.trace.analysis.causes.Delays;
import org.rankline.trace.analysis.causes.Waiting;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;

/** Picks the few things that are worth a user's time. docs/causes.md gives the thresholds. */
public final class Findings {
  private static final int MOST = 7;

  private final Scope scope;
  private final Delays delays;
  private final Threads threads;
  private final CriticalPath path;
  private final List<Finding> found = new ArrayList<>();
  private final List<Cause> causes = new ArrayList<>();

  /** By activity, the dearest exact finding about those who wait for it, unless it is work. */
  private final Map<Integer, Finding> awaited = new HashMap<>();

  private Findings(Scope scope, Delays delays, Threads threads, CriticalPath path) {
    this.threads = threads;
    this.scope = scope;
    this.delays = delays;
    this.path = path;
  }

  /**
   * Explains the span of this efficiency.
   *
   * @param path the critical path in that span
   */
  public static Explanation of(
      Query query,
      Waits waits,
      Delays delays,
      Threads threads,
      Efficiency efficiency,
      CriticalPath path,
      Optional<Hang> hang,
      Progress progress)
      throws IOException {
    Activities activities = new Activities(query, waits, progress);
    Scope scope = new Scope(query, waits, activities, efficiency, progress);
    Findings findings = new Findings(scope, delays, threads, path);
    if (efficiency.span().length() > 0) {
      findings.addWaiting();
      OwnTime.findings(scope, !findings.awaited.isEmpty()).forEach(findings::addOwnTime);
      findings.found.removeIf(Findings::isNoise);
      findings.found.addAll(ThreadImbalance.findings(scope));
    }
    List<Finding> found = findings.found;
    found.sort(Comparator.comparingLong(Finding::cost).reversed());
    // Told first, whatever else the run did.
    hang.map(HangFinding::of).ifPresent(finding -> found.add(0, finding));
    return new Explanation(found.stream().limit(MOST).toList(), List.copyOf(findings.causes));
  }

  private void addWaiting() throws IOException {
    Waiting exact = scope.waiting(false, (timeline, number) -> true);
    Waiting bounds = scope.waiting(true, (timeline, number) -> true);
    BitSet idle =
        scope.matters(exact.total() + bounds.total(), Culprits.LEAST_SHARE)
            ? IdleByDesign.timelines(scope, timeline -> exact.of(timeline) + bounds.of(timeline))
            : new BitSet();
    for (Waiting all : List.of(exact, bounds)) {
      Charges charges = charge(all);
      causes.addAll(new Causes(scope.overview(), charges, scope.activities()).list());
      if (!scope.matters(all.total(), Culprits.LEAST_SHARE)) {
        continue;
      }
      // A thread that polls between slices of work would gain nothing from an earlier message.
      Waiting lost =
          scope.waiting(
              all.atMost(),
              (timeline, number) ->
                  !idle.get(timeline) && scope.waits().isBlocked(timeline, number));
      for (Culprit culprit :
          Culprits.of(scope, lost.total() == all.total() ? charges : charge(lost), path, idle)) {
        Finding finding = CauseFinding.of(scope, culprit, all.atMost());
        found.add(finding);
        if (culprit.kind != Activities.Kind.WORK && !all.atMost()) {
          awaited.putIfAbsent(culprit.activity, finding);
        }
      }
    }
  }

  private Charges charge(Waiting waiting) throws IOException {
    return new Charges(
        scope.query(), delays, threads, scope.activities(), waiting, scope.progress());
  }

  /** Every run has some time in MPI and some off the core. */
  private static boolean isNoise(Finding finding) {
    return (finding.kind().equals(Finding.MPI_TIME) || finding.kind().equals(Finding.STARVATION))
        && finding.share() < Culprits.LEAST_SHARE_OF_NOISE;
  }

  /** Where others wait for that time too, the two are one finding. */
  private void addOwnTime(OwnTime.Found time) {
    Finding own = time.finding();
    Finding caused = awaited.get(time.activity());
    // All ranks may spend long in a call, and one longer still.
    if (caused == null
        || own.kind().equals(Finding.MPI_TIME) && !own.processes().equals(caused.processes())) {
      found.add(own);
      return;
    }
    long cost = own.cost() + caused.cost();
    Finding worst = own.chain().steps().isEmpty() ? caused : own;
    found.set(
        found.indexOf(caused),
        new Finding(
            own.kind(),
            own.text() + caused.text().substring(caused.text().lastIndexOf(CauseFinding.EFFECT)),
            own.advice(),
            cost,
            scope.share(cost),
            false,
            worst.place(),
            own.processes(),
            caused.waits(),
            worst.chain(),
            own.code()));
  }
}
