package org.rankline.cli.analyze;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.CriticalPath;
import org.rankline.trace.analysis.Efficiency;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.WaitTotals;
import org.rankline.trace.analysis.WaitTotals.By;
import org.rankline.trace.analysis.compare.AnalysedTrace;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.Traffic;
import org.rankline.trace.analysis.messages.TrafficCsv;
import org.rankline.trace.analysis.table.Table;
import org.rankline.trace.analysis.table.Tables;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/**
 * What {@code analyze} was asked for. Each method works its part out anew.
 *
 * @param range that of waits and messages
 * @param measured that of the efficiencies
 * @param network null without a benchmark
 */
record AnalysisResults(
    AnalysedTrace trace,
    TimeRange range,
    TimeRange measured,
    NetworkRates network,
    Progress progress) {
  Analysis analysis() {
    return trace.analysis();
  }

  Query query() {
    return trace.query();
  }

  boolean isWhole() {
    return range.equals(TimeRange.ALL);
  }

  List<WaitTotals.Total> totals(By... by) {
    return analysis().totals(query(), range, Set.of(by), progress);
  }

  Efficiency efficiency() {
    return isWhole() ? analysis().efficiency() : analysis().efficiency(query(), measured, progress);
  }

  List<CriticalPath.Load> loads() {
    return analysis().pathLoads(query(), progress);
  }

  Traffic traffic() throws IOException {
    return Traffic.of(query(), range, progress);
  }

  void writeCsv(AnalysisCsv table, Appendable out) throws IOException {
    switch (table) {
      case WAITS, DEFAULT -> waits(By.RANK).writeCsv(out);
      case CALLS -> waits(By.CALL).writeCsv(out);
      case REGIONS -> waits(By.REGION).writeCsv(out);
      case FINDINGS -> Tables.findings(analysis()).writeCsv(out);
      case PATH -> Tables.path(analysis()).writeCsv(out);
      case IMBALANCE -> Tables.pathLoads(query().overview(), loads()).writeCsv(out);
      case EFFICIENCY -> Tables.efficiency(efficiency()).writeCsv(out);
      case RANKS -> Tables.ranks(efficiency()).writeCsv(out);
      case SIZES -> TrafficCsv.sizes(traffic(), network, out);
      case MATRIX -> {
        query().verify();
        TrafficCsv.matrix(query(), traffic(), out, progress);
      }
    }
  }

  private Table waits(By by) {
    return Tables.waits(analysis(), totals(by), Set.of(by));
  }

  /** What a reader of this table must know, and a CSV file has no place for. */
  List<String> notes(AnalysisCsv table) throws IOException {
    return table == AnalysisCsv.MATRIX || table == AnalysisCsv.SIZES
        ? traffic().notes()
        : analysis().notes().stream()
            .filter(note -> !note.patterns().isEmpty())
            .map(Note::text)
            .toList();
  }
}
