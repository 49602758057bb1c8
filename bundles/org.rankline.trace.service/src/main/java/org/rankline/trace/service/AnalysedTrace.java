package org.rankline.trace.service;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.AnalysisRequest.Analyze;
import org.rankline.trace.service.AnalysisRequest.MeasureEfficiency;
import org.rankline.trace.service.AnalysisRequest.SumPath;
import org.rankline.trace.service.AnalysisRequest.SumWaits;
import org.rankline.trace.service.AnalysisRequest.WaitSums;

/**
 * A trace's analysis, and the trace on the clock that it used.
 *
 * @param root as in an {@link AnalysisRequest}
 */
public record AnalysedTrace(TraceSnapshot trace, int root, AnalysisReport report) {
  /** Analyses the trace. Both front ends give {@link Clock#AUTO} unless the user has chosen. */
  public static AnalysedTrace of(TraceService service, Clock clock, int root, Progress progress)
      throws IOException {
    Answer<AnalysisReport> answer = service.ask(new Analyze(root), clock, progress);
    return new AnalysedTrace(
        TraceSnapshot.of(service, answer.clock(), progress), root, answer.value());
  }

  public Overview overview() {
    return trace.overview();
  }

  /** The report of a range; {@link #report()} is that of the run. */
  public AnalysisReport report(TimeRange range, Progress progress) throws IOException {
    return range.equals(TimeRange.ALL) ? report : trace.ask(new Analyze(root, range), progress);
  }

  /** Asks for {@link SumWaits}. */
  public WaitSums waits(TimeRange range, Set<By> by, Progress progress) throws IOException {
    return trace.ask(new SumWaits(root, range, by), progress);
  }

  /** The same as a table, with a row for each pattern that could not be measured. */
  public ResultTable waitsTable(TimeRange range, Set<By> by, Progress progress) throws IOException {
    return ResultTables.waits(overview(), report, waits(range, by, progress).totals(), by);
  }

  /** Asks for {@link MeasureEfficiency}. */
  public Efficiency efficiency(TimeRange range, Progress progress) throws IOException {
    return trace.ask(new MeasureEfficiency(root, range), progress);
  }

  /** Asks for {@link SumPath}. */
  public List<CriticalPath.Load> pathLoads(TimeRange range, Progress progress) throws IOException {
    return trace.ask(new SumPath(root, range), progress);
  }

  /** Asks for {@link AnalysisRequest.DividePath}. */
  public List<PathPart> pathParts(TimeRange range, Progress progress) throws IOException {
    return trace.ask(new AnalysisRequest.DividePath(root, range), progress);
  }
}
