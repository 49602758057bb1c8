package org.rankline.trace.service.local;

import java.io.IOException;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.AnalysisRequest.Analyze;
import org.rankline.trace.service.AnalysisRequest.LocateWait;
import org.rankline.trace.service.AnalysisRequest.MeasureEfficiency;
import org.rankline.trace.service.AnalysisRequest.SumPath;
import org.rankline.trace.service.AnalysisRequest.SumWaits;
import org.rankline.trace.service.AnalysisRequest.Summarize;
import org.rankline.trace.service.AnalysisRequest.WaitSums;

/** Answers each {@link AnalysisRequest}, and keeps the analysis that it last needed. */
final class AnalysisAnswers {
  private final Optional<Repair> repair;
  private final LastValue<Integer, Analysis> analyses = new LastValue<>();

  /** Several pages of a view ask about the same selection. */
  private final LastValue<Analyze, AnalysisReport> reports = new LastValue<>();

  AnalysisAnswers(Optional<Repair> repair) {
    this.repair = repair;
  }

  Analysis analysis(Query query, int root, Progress progress) throws IOException {
    return analyses.get(root, () -> Analysis.of(query, root, progress));
  }

  Object answer(AnalysisRequest<?> request, Query query, Progress progress) throws IOException {
    Analysis analysis = analysis(query, request.root(), progress);
    if (request instanceof Analyze analyze) {
      return analysis.span(analyze.range()).equals(analysis.span())
          ? AnalysisReport.of(analysis, repair)
          : reports.get(
              analyze, () -> AnalysisReport.of(analysis, query, analyze.range(), repair, progress));
    }
    if (request instanceof SumWaits sum) {
      Span span = analysis.span(sum.range());
      return new WaitSums(span, analysis.totals(query, span.range(), sum.by(), progress));
    }
    if (request instanceof MeasureEfficiency measure) {
      return analysis.efficiency(query, measure.range(), progress);
    }
    if (request instanceof SumPath sum) {
      return analysis.pathLoads(query, sum.range(), progress);
    }
    if (request instanceof AnalysisRequest.DividePath divide) {
      return analysis.pathParts(query, divide.range(), progress);
    }
    if (request instanceof LocateWait locate) {
      return Optional.of(locate.sought().place(query)).filter(place -> place.victim() != null);
    }
    return Summary.of(((Summarize) request).name(), query, analysis, repair, progress);
  }
}
