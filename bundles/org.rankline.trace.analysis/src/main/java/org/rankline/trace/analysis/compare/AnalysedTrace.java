package org.rankline.trace.analysis.compare;

import java.io.IOException;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.Phrases;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.clock.RepairedTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;

/** A trace's analysis on a chosen clock, and an open query on that same clock. */
public final class AnalysedTrace implements AutoCloseable {
  /** Whose times are analysed. */
  public enum Clock {
    RECORDED,
    REPAIRED,
    /** Repaired if a message or a collective call contradicts the recorded times. */
    AUTO
  }

  private final Query query;
  private final Analysis analysis;
  private final Repair repair;

  private AnalysedTrace(Trace trace, Repair repair, int root, Progress progress)
      throws IOException {
    this.repair = repair;
    query = trace.query();
    try {
      analysis = Analysis.of(query, root, progress);
    } catch (IOException | RuntimeException e) {
      query.close();
      throw e;
    }
  }

  /** Analyses the trace, as {@link Analysis#of} does. The trace stays the caller's to close. */
  public static AnalysedTrace of(Trace trace, Clock clock, int assumedRoot, Progress progress)
      throws IOException {
    if (clock == Clock.RECORDED || clock == Clock.AUTO && trace.overview().backwardArrows() == 0) {
      AnalysedTrace recorded = new AnalysedTrace(trace, null, assumedRoot, progress);
      if (clock == Clock.RECORDED || recorded.analysis.clockViolations() == 0) {
        return recorded;
      }
      recorded.close();
    }
    try (RepairedTrace repaired = RepairedTrace.of(trace, progress)) {
      try {
        return new AnalysedTrace(repaired.trace(), repaired.repair(), assumedRoot, progress);
      } catch (DamagedIndexException e) {
        repaired.trace().discard();
        throw e;
      }
    }
  }

  public Query query() {
    return query;
  }

  public Analysis analysis() {
    return analysis;
  }

  /** Empty on the recorded clock. */
  public Optional<Repair> repair() {
    return Optional.ofNullable(repair);
  }

  /** What to warn of if the clock that was used still has violations. */
  public Optional<String> clockWarning() {
    long violations = analysis.clockViolations();
    return violations == 0
        ? Optional.empty()
        : Optional.of(
            "the %s clocks have %s, so waits and the critical path may be wrong"
                .formatted(
                    repair == null ? "recorded" : "repaired",
                    Phrases.counted(violations, "violation", "violations")));
  }

  @Override
  public void close() {
    query.close();
  }
}
