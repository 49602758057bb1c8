package org.rankline.trace.service;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.model.TimeRange;

/**
 * Requests about waits, the critical path and efficiency.
 *
 * <p>An end of a range that is that of {@link TimeRange#ALL} stands for the run's own, and a range
 * is cut to the trace. So all figures that are asked for with one range cover one span.
 */
public sealed interface AnalysisRequest<A> extends Request<A> {
  /** The root of a request that assumes none. */
  int NO_ROOT = Analysis.NO_ROOT;

  /** The world rank to take as the root of collectives that the file gives none. */
  int root();

  /** The findings, notes, causes, efficiency and critical path of a range. */
  record Analyze(int root, TimeRange range) implements AnalysisRequest<AnalysisReport> {
    /** Those of the run. */
    public Analyze(int root) {
      this(root, TimeRange.ALL);
    }
  }

  /** The waits in a range, by pattern and what else is asked for. */
  record SumWaits(int root, TimeRange range, Set<By> by) implements AnalysisRequest<WaitSums> {}

  /** Sums in the order of their keys, and the span that they cover. */
  record WaitSums(Span span, List<Total> totals) {}

  /** How each rank spent a range. */
  record MeasureEfficiency(int root, TimeRange range) implements AnalysisRequest<Efficiency> {}

  /** The critical path's time in a range by category, the longest first. */
  record SumPath(int root, TimeRange range) implements AnalysisRequest<List<CriticalPath.Load>> {}

  /** The same by function or call site, as far as the trace has stacks. */
  record DividePath(int root, TimeRange range) implements AnalysisRequest<List<PathPart>> {}

  /**
   * The call that waited and the one that it waited for; empty if the first is not in the trace.
   */
  record LocateWait(int root, Wait sought) implements AnalysisRequest<Optional<Place>> {}

  /** All that a {@link Comparison} needs of this trace, under a name for people. */
  record Summarize(int root, String name) implements AnalysisRequest<Summary> {}
}
