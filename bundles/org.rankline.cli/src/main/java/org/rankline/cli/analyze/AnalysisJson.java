package org.rankline.cli.analyze;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.rankline.cli.output.JsonOutput;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.clock.Repair;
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

/** {@code analyze --json}. */
final class AnalysisJson {
  private final AnalysisResults results;
  private final AnalysisReport analysis;
  private final JsonWriter json;

  private AnalysisJson(AnalysisResults results, JsonWriter json) {
    this.results = results;
    this.json = json;
    analysis = results.analysis();
  }

  static void print(AnalysisResults results, PrintWriter out) throws IOException {
    // Counted first, so that a failure leaves no half of an object.
    List<String> onMessages = results.messages().notes();
    JsonOutput.print(out, json -> new AnalysisJson(results, json).write(onMessages));
  }

  private void write(List<String> onMessages) throws IOException {
    Overview overview = results.overview();
    clock();
    JsonOutput.table(json, "findings", FindingTables.tree(overview, analysis.findings()));
    HangOutput.json(json, analysis.stuck());
    causes("causes", false);
    causes("causesAtMost", true);
    notComputed();
    List<String> notes = new ArrayList<>(analysis.notes().stream().map(Note::text).toList());
    notes.addAll(onMessages);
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
    MessageJson.write(results.messages(), json);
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
}
