package org.rankline.cli.analyze;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.path.CriticalPath.Load;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.CodeTables;
import org.rankline.trace.analysis.report.FindingTables;
import org.rankline.trace.analysis.report.HangTable;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.AnalysedTrace;

/**
 * What {@code analyze} was asked for. Each method asks for its part anew.
 *
 * @param analysis the report of the range
 */
record AnalysisResults(
    AnalysedTrace analysed,
    AnalysisReport analysis,
    TimeRange range,
    MessageResults messages,
    Progress progress) {
  Overview overview() {
    return analysed.overview();
  }

  /** The same, for a thread that leaves it to another to report the progress. */
  AnalysisResults silent() {
    return new AnalysisResults(analysed, analysis, range, messages, progress.silent());
  }

  boolean isWhole() {
    return range.equals(TimeRange.ALL);
  }

  List<Total> totals(By by) throws IOException {
    return analysed.waits(range, Set.of(by), progress).totals();
  }

  Efficiency efficiency() {
    return analysis.efficiency();
  }

  List<Load> loads() throws IOException {
    return analysed.pathLoads(range, progress);
  }

  List<CodeTables.SiteWaits> sites() throws IOException {
    return CodeTables.sites(overview(), totals(By.SITE));
  }

  /** Whether the trace tells where in the code its threads were. */
  boolean hasStacks() {
    return overview().has(Capability.CALL_SITES) || overview().has(Capability.SAMPLES);
  }

  /** None without stacks. */
  List<PathPart> pathParts() throws IOException {
    return hasStacks() ? analysed.pathParts(range, progress) : List.of();
  }

  /** Writes a table, and returns what its reader must know and a CSV file has no place for. */
  List<String> writeCsv(AnalysisCsv table, Appendable out) throws IOException {
    switch (table) {
      case WAITS, DEFAULT -> waits(By.RANK).writeCsv(out);
      case CALLS -> waits(By.CALL).writeCsv(out);
      case REGIONS -> waits(By.REGION).writeCsv(out);
      case SITES -> CodeTables.waits(sites()).writeCsv(out);
      case FINDINGS -> FindingTables.findings(overview(), analysis.findings()).writeCsv(out);
      case CONSEQUENCES ->
          FindingTables.consequences(overview(), analysis.findings()).writeCsv(out);
      case CAUSES -> FindingTables.causes(overview(), analysis.causes()).writeCsv(out);
      case STUCK -> HangTable.of(analysis.stuck()).writeCsv(out);
      case PATH -> ResultTables.path(overview(), analysis(), pathParts()).writeCsv(out);
      case IMBALANCE ->
          ResultTables.pathLoads(overview(), analysis, loads(), pathParts()).writeCsv(out);
      case PATH_FUNCTIONS -> CodeTables.path(analysis, pathParts()).writeCsv(out);
      case EFFICIENCY -> ResultTables.efficiency(efficiency()).writeCsv(out);
      case RANKS -> ResultTables.ranks(efficiency()).writeCsv(out);
      case MATRIX, SIZES, COLLECTIVES, COLLECTIVE_RANKS, COMMUNICATORS -> {
        return messages.writeCsv(table, out);
      }
    }
    return analysis().notesOnWaits();
  }

  private ResultTable waits(By by) throws IOException {
    return analysed.waitsTable(range, Set.of(by), progress);
  }
}
