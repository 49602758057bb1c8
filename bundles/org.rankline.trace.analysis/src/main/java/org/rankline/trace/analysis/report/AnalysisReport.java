package org.rankline.trace.analysis.report;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * What an analysis says of the whole run, as values that need no open trace.
 *
 * @param efficiency that of the run
 * @param pathShares the critical path's time by category and timeline, the longest first
 * @param pathEstimated whether the path crosses a wait for a root that was guessed
 * @param clockViolations those of the clock that was analysed
 * @param repair what made that clock; empty if it is the recorded one
 */
public record AnalysisReport(
    List<Finding> findings,
    List<Note> notes,
    Efficiency efficiency,
    List<CriticalPath.Share> pathShares,
    boolean pathEstimated,
    long clockViolations,
    Optional<Repair> repair) {
  /** The report of an analysis on the clock that this repair made. */
  public static AnalysisReport of(Analysis analysis, Optional<Repair> repair) {
    return new AnalysisReport(
        analysis.findings(),
        analysis.notes(),
        analysis.efficiency(),
        analysis.path().shares(),
        analysis.path().isEstimated(),
        analysis.clockViolations(),
        repair);
  }

  /** From the last exit of Init to the last entry to Finalize. */
  public TimeRange run() {
    return efficiency.range();
  }

  /** Why nothing could be looked for, if the run lies wholly after the end of the timeline. */
  public Optional<String> whyNotSearched(Overview overview) {
    return overview.stopped().isPresent() && run().length() == 0
        ? Optional.of("None could be looked for: the recording has only totals.")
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
