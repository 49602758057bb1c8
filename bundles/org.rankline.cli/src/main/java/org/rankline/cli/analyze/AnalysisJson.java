package org.rankline.cli.analyze;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.messages.Flow;
import org.rankline.trace.analysis.messages.SizeClass;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Key;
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
    JsonOutput.table(json, "findings", ResultTables.findings(overview, analysis));
    notComputed();
    List<String> notes = new ArrayList<>(analysis.notes().stream().map(Note::text).toList());
    notes.addAll(traffic.notes());
    JsonOutput.strings(json, "notes", notes);
    Efficiency efficiency = results.efficiency();
    ResultTable ratios = ResultTables.efficiency(efficiency);
    JsonOutput.object(json.name("efficiency"), ratios.columns(), ratios.rows().iterator().next());
    waits("waits", oneForEachRank(results.totals(By.RANK)), By.RANK);
    waits("waitsByCall", results.totals(By.CALL), By.CALL);
    waits("waitsByRegion", results.totals(By.REGION), By.REGION);
    JsonOutput.table(json, "criticalPath", ResultTables.path(overview, analysis));
    json.name("criticalPathEstimated").value(analysis.pathEstimated());
    JsonOutput.table(json, "imbalance", ResultTables.pathLoads(overview, results.loads()));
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

  /** Where a rank has exact waits and bounds of one pattern, their sum is a bound. */
  private static List<Total> oneForEachRank(List<Total> totals) {
    Map<Key, Total> sums =
        new TreeMap<>(Comparator.comparing(Key::pattern).thenComparingInt(Key::process));
    totals.forEach(total -> sums.merge(total.key(), total, AnalysisJson::sum));
    return List.copyOf(sums.values());
  }

  private static Total sum(Total one, Total other) {
    Total larger = one.nanos() >= other.nanos() ? one : other;
    return new Total(
        one.key().atMost() ? one.key() : other.key(),
        one.nanos() + other.nanos(),
        one.count() + other.count(),
        larger.victims(),
        larger.causes(),
        one.worst().length() >= other.worst().length() ? one.worst() : other.worst());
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
