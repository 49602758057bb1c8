package org.rankline.trace.analysis.report;

import java.util.Optional;
import java.util.Set;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/** The sentences that both front ends put beside a figure. Each is empty if it has no news. */
public final class Remarks {
  private static final double NOTABLE = 0.01;

  private Remarks() {}

  /** Why the figure is an estimate. */
  public static Optional<String> onEstimate(Set<Estimate> estimates) {
    return Optional.ofNullable(ResultTables.why(estimates))
        .map(why -> "This is an estimate, as " + why + ".");
  }

  /** That the waits of a stuck run, and their causes, are only those that ended. */
  public static Optional<String> onHang(AnalysisReport report) {
    return report.stuck().map(hang -> "calls that never ended are left out");
  }

  /** How much of the span's range was paused. */
  public static Optional<String> onPauses(Span span) {
    long paused = span.paused();
    return paused == 0
        ? Optional.empty()
        : Optional.of(
            "Recording was paused for %s; the figures cover the other %s."
                .formatted(Times.duration(paused), Times.duration(span.length())));
  }

  /** How long ranks lacked a core. */
  public static Optional<String> onOffCore(Efficiency efficiency) {
    long nanos = efficiency.ranks().stream().mapToLong(Efficiency.Rank::offCore).sum();
    double share =
        nanos / Math.max(1.0, (double) efficiency.span().length() * efficiency.ranks().size());
    return share < NOTABLE
        ? Optional.empty()
        : Optional.of(
            "Ranks were ready but off their cores for %s, %s of all ranks' time."
                .formatted(Times.duration(nanos), Phrases.percent(share)));
  }
}
