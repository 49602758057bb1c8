package org.rankline.trace.analysis.findings;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.causes.Charges;
import org.rankline.trace.analysis.causes.Delays;
import org.rankline.trace.analysis.causes.Waiting;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;

/** Picks the few things that are worth a user's time. docs/causes.md gives the thresholds. */
public final class Findings {
  private static final int MOST = 7;

  private final Scope scope;
  private final Delays delays;
  private final CriticalPath path;
  private final List<Finding> found = new ArrayList<>();
  private final List<Cause> causes = new ArrayList<>();

  private Findings(Scope scope, Delays delays, CriticalPath path) {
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
      Efficiency efficiency,
      CriticalPath path,
      Optional<Hang> hang,
      Progress progress)
      throws IOException {
    Activities activities = new Activities(query, waits, progress);
    Scope scope = new Scope(query, waits, activities, efficiency, progress);
    Findings findings = new Findings(scope, delays, path);
    if (efficiency.span().length() > 0) {
      findings.addWaiting();
      OwnTime.findings(scope).forEach(findings::addOwnTime);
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
      causes.addAll(charges.causes(scope.activities()));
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
          Culprits.of(scope, lost.total() == all.total() ? charges : charge(lost), path)) {
        found.add(CauseFinding.of(scope, culprit, all.atMost()));
      }
    }
  }

  private Charges charge(Waiting waiting) throws IOException {
    return new Charges(scope.query(), delays, waiting, scope.progress());
  }

  /** Where others wait for that time too, the two are one finding. */
  private void addOwnTime(Finding own) {
    for (int i = 0; i < found.size(); i++) {
      Finding caused = found.get(i);
      if (caused.kind().equals(own.kind())
          && !own.kind().equals(Finding.MPI_TIME)
          && !caused.atMost()
          && !caused.waits().isEmpty()) {
        long cost = own.cost() + caused.cost();
        String effect = caused.text().substring(caused.text().lastIndexOf(CauseFinding.EFFECT));
        found.set(
            i,
            new Finding(
                own.kind(),
                own.text() + effect,
                own.advice(),
                cost,
                scope.share(cost),
                false,
                caused.place(),
                own.processes(),
                caused.waits(),
                caused.chain()));
        return;
      }
    }
    found.add(own);
  }
}
