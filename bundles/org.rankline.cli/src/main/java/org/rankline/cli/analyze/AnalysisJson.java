package org.rankline.cli.analyze;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.messages.Flow;
import org.rankline.trace.analysis.messages.SizeClass;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.FindingTables;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Times;

/** {@code analyze --json}. The matrix, which can have millions of cells, is streamed. */
final class AnalysisJson {
  private static final List<String> CELL =
      List.of(
          "sender receiver messages bytes minSeconds meanSeconds maxSeconds bytesPerSecond"
              .split(" "));
  private static final List<String> SIZE =
      List.of("minBytes maxBytes messages bytes bytesPerSecond networkBytesPerSecond".split(" "));

  private final AnalysisResults results;
  private final AnalysisReport analysis;
  private final JsonWriter json;

  private AnalysisJson(AnalysisResults results, JsonWriter json) {
    this.results = results;
    this.json = json;
    analysis = results.analysis();
  }

  static void print(AnalysisResults results, PrintWriter out) throws IOException {

    TrafficSummary traffic = results.traffic();
    JsonOutput.print(out, json -> new AnalysisJson(results, json).write(traffic));
  }

  private void write(TrafficSummary traffic) throws IOException {
    Overview overview = results.overview();
    clock();
    JsonOutput.table(json, "findings", FindingTables.tree(overview, analysis.findings()));
    causes("causes", false);
    causes("causesAtMost", true);
    notComputed();
    List<String> notes = new ArrayList<>(analysis.notes().stream().map(Note::text).toList());
    notes.addAll(traffic.notes());
    JsonOutput.strings(json, "notes", notes);
    Efficiency efficiency = results.efficiency();
    ResultTable ratios = ResultTables.efficiency(efficiency);
    JsonOutput.object(json.name("efficiency"), ratios.columns(), ratios.rows().iterator().next());
    waits("waits", results.totals(By.RANK), By.RANK);
    waits("waitsByCall", results.totals(By.CALL), By.CALL);
    waits("waitsByRegion", results.totals(By.REGION), By.REGION);
    JsonOutput.table(json, "criticalPath", ResultTables.path(overview, analysis));
    json.name("criticalPathEstimated").value(analysis.pathEstimated());
    json.name("criticalPathWhyEstimated").value(ResultTables.why(analysis.pathEstimates()));
    JsonOutput.table(
        json, "imbalance", ResultTables.pathLoads(overview, analysis, results.loads()));
    JsonOutput.table(json, "ranks", ResultTables.ranks(efficiency));
    sizes(traffic);
    json.name("matrix").beginArray();
    results.forEachPair(traffic, cell -> cell(cell, traffic.hasSizes()));
    json.endArray();
  }

  private void clock() throws IOException {
    long remaining = analysis.clockViolations();
    Repair repair = analysis.repair().orElse(new Repair(remaining, remaining, 0, 0));
    JsonOutput.object(
        json.name("clock"),
        List.of("used", "violationsBefore", "violationsAfter", "largestShift"),
        analysis.repair().isPresent() ? "repaired" : "recorded",
        repair.violationsBefore(),
        repair.violationsAfter(),
        Times.seconds(repair.largestShift()));
  }

  private void notComputed() throws IOException {
    json.name("notComputed").beginArray();
    for (WaitPattern pattern : WaitPattern.values()) {
      if (analysis.isMissing(pattern)) {
        JsonOutput.object(
            json, List.of("pattern", "why"), pattern.word(), analysis.whyMissing(pattern));
      }
    }
    json.endArray();
  }

  private void waits(String name, List<Total> totals, By by) throws IOException {
    JsonOutput.table(
        json, name, ResultTables.measuredWaits(results.overview(), totals, Set.of(by)));
  }

  /** The bounds have an array of their own, so that the other adds up to the exact waiting. */
  private void causes(String name, boolean atMost) throws IOException {
    List<Cause> causes =
        analysis.causes().stream().filter(cause -> cause.atMost() == atMost).toList();
    JsonOutput.table(json, name, FindingTables.causes(results.overview(), causes));
  }

  private void sizes(TrafficSummary traffic) throws IOException {
    json.name("sizes").beginArray();
    for (SizeClass size : traffic.sizes()) {
      JsonOutput.object(
          json,
          SIZE,
          size.least(),
          size.most(),
          size.flow().count(),
          size.flow().bytes(),
          rate(size.flow().rate()),
          results.network() == null ? null : rate(size.attainable(results.network())));
    }
    json.endArray();
  }

  private void cell(Cell cell, boolean hasSizes) throws IOException {
    Flow flow = cell.flow();
    boolean timed = flow.timed() > 0;
    JsonOutput.object(
        json,
        CELL,
        cell.sender(),
        cell.receiver(),
        flow.count(),
        hasSizes ? flow.bytes() : null,
        timed ? Times.seconds(flow.shortest()) : null,
        timed ? Times.seconds(Math.round(flow.mean().orElseThrow())) : null,
        timed ? Times.seconds(flow.longest()) : null,
        hasSizes ? rate(flow.rate()) : null);
  }

  private static @Nullable BigDecimal rate(OptionalDouble rate) {
    return rate.isPresent()
        ? BigDecimal.valueOf(Math.rint(rate.getAsDouble() * 1000) / 1000)
        : null;
  }
}
