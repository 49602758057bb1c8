package org.rankline.trace.analysis.report;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.findings.Explanation;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * What an analysis says of one span, as values that need no open trace.
 *
 * @param run from the last exit of Init to the last entry to Finalize, whatever the span
 * @param stuck why the run hung or crashed, whatever the span; empty if it did neither
 * @param causes the exact ones, the largest first; then the bounds
 * @param pathShares the critical path's time by category and timeline, the longest first
 * @param pathEstimates why the path is only an estimate; empty if it is exact
 * @param clockViolations those of the clock that was analysed
 * @param repair what made that clock; empty if it is the recorded one
 */
public record AnalysisReport(
    TimeRange run,
    List<Finding> findings,
    Optional<Hang> stuck,
    List<Cause> causes,
    List<Note> notes,
    Efficiency efficiency,
    List<CriticalPath.Share> pathShares,
    Set<Estimate> pathEstimates,
    long clockViolations,
    Optional<Repair> repair) {
  /** The report of the whole run, on the clock that this repair made. */
  public static AnalysisReport of(Analysis analysis, Optional<Repair> repair) {
    return of(analysis, analysis.explanation(), analysis.efficiency(), analysis.path(), repair);
  }

  /** The same for a range. */
  public static AnalysisReport of(
      Analysis analysis, Query query, TimeRange range, Optional<Repair> repair, Progress progress)
      throws IOException {
    return of(
        analysis,
        analysis.explanation(query, range, progress),
        analysis.efficiency(query, range, progress),
        analysis.path(query, range, progress),
        repair);
  }

  private static AnalysisReport of(
      Analysis analysis,
      Explanation explanation,
      Efficiency efficiency,
      CriticalPath path,
      Optional<Repair> repair) {
    return new AnalysisReport(
        analysis.run(),
        explanation.findings(),
        analysis.hang().filter(Hang::isStuck),
        explanation.causes(),
        analysis.notes(),
        efficiency,
        path.shares(),
        path.estimates(),
        analysis.clockViolations(),
        repair);
  }

  /** What all its figures cover. */
  public Span span() {
    return efficiency.span();
  }

  /** The nanoseconds that the causes add up to, without the bounds. */
  public long exactWaiting() {
    return causes.stream().filter(cause -> !cause.atMost()).mapToLong(Cause::nanos).sum();
  }

  public boolean pathEstimated() {
    return !pathEstimates.isEmpty();
  }

  /** Why nothing could be looked for, if the span holds no time. */
  public Optional<String> whyNotSearched(Overview overview) {
    if (overview.stopped().isPresent() && run.length() == 0) {
      return Optional.of("None could be looked for: the recording has only totals.");
    }
    return span().length() == 0
        ? Optional.of("None could be looked for: this time lies outside the run, or in a pause.")
        : Optional.empty();
  }

  public long pathLength() {
    return pathShares.stream().mapToLong(CriticalPath.Share::nanos).sum();
  }

  /** Whether the trace tells nothing of this pattern, so that its total is unknown and not 0. */
  public boolean isMissing(WaitPattern pattern) {
    return notesOnMissing(pattern).findAny().isPresent();
  }

  /** Why a pattern was not computed. */
  public String whyMissing(WaitPattern pattern) {
    return notesOnMissing(pattern).map(Note::text).collect(Collectors.joining(" "));
  }

  private Stream<Note> notesOnMissing(WaitPattern pattern) {
    return notes.stream().filter(note -> note.missing() && note.patterns().contains(pattern));
  }

  /** The notes that a reader of the waits must know. */
  public List<String> notesOnWaits() {
    return notes.stream().filter(note -> !note.patterns().isEmpty()).map(Note::text).toList();
  }

  /** What to warn of if the clock that was used still has violations. */
  public Optional<String> clockWarning() {
    return clockViolations == 0
        ? Optional.empty()
        : Optional.of(
            "the %s clocks have %s, so waits and the critical path may be wrong"
                .formatted(
                    repair.isEmpty() ? "recorded" : "repaired",
                    Phrases.counted(clockViolations, "violation", "violations")));
  }
}
