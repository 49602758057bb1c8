package org.rankline.cli.analyze;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.rankline.cli.output.JsonOutput;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.path.CriticalPath.Load;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.CodeTables;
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

  /** What a second thread sums up while the messages are counted. */
  private record Sums(
      List<Total> byRank,
      List<Total> byCall,
      List<Total> byRegion,
      List<Total> bySite,
      List<Load> loads,
      List<PathPart> parts) {
    static Sums of(AnalysisResults results) {
      try {
        List<Total> byCall = results.totals(By.CALL);
        return new Sums(
            results.totals(By.RANK),
            byCall,
            results.totals(By.REGION),
            results.hasStacks() ? results.totals(By.SITE) : byCall,
            results.loads(),
            results.pathParts());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private AnalysisJson(AnalysisResults results, JsonWriter json) {
    this.results = results;
    this.json = json;
    analysis = results.analysis();
  }

  static void print(AnalysisResults results, PrintWriter out) throws IOException {
    // Counted first, so that a failure leaves no half of an object.
    AnalysisResults quiet = results.silent();
    CompletableFuture<Sums> summing = CompletableFuture.supplyAsync(() -> Sums.of(quiet));
    List<String> onMessages;
    try {
      onMessages = results.messages().notes();
      results.messages().communicators();
    } finally {
      // It must not outlive the open trace.
      summing.exceptionally(failure -> null).join();
    }
    Sums sums = await(summing);
    JsonOutput.print(out, json -> new AnalysisJson(results, json).write(sums, onMessages));
  }

  private static Sums await(CompletableFuture<Sums> summing) throws IOException {
    try {
      return summing.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private void write(Sums sums, List<String> onMessages) throws IOException {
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
    waits("waits", sums.byRank(), By.RANK);
    waits("waitsByCall", sums.byCall(), By.CALL);
    waits("waitsByRegion", sums.byRegion(), By.REGION);
    sites("waitsBySite", sums.bySite(), false);
    sites("waitsBySiteAtMost", sums.bySite(), true);
    JsonOutput.table(json, "criticalPath", ResultTables.path(overview, analysis, sums.parts()));
    JsonOutput.table(json, "criticalPathByFunction", CodeTables.path(analysis, sums.parts()));
    json.name("criticalPathEstimated").value(analysis.pathEstimated());
    json.name("criticalPathWhyEstimated").value(ResultTables.why(analysis.pathEstimates()));
    JsonOutput.table(
        json, "imbalance", ResultTables.pathLoads(overview, analysis, sums.loads(), sums.parts()));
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

  private void sites(String name, List<Total> totals, boolean atMost) throws IOException {
    List<Total> own = totals.stream().filter(total -> total.key().atMost() == atMost).toList();
    JsonOutput.table(json, name, CodeTables.waits(CodeTables.sites(results.overview(), own)));
  }

  /** The bounds have an array of their own, so that the other adds up to the exact waiting. */
  private void causes(String name, boolean atMost) throws IOException {
    List<Cause> causes =
        analysis.causes().stream().filter(cause -> cause.atMost() == atMost).toList();
    JsonOutput.table(json, name, FindingTables.causes(results.overview(), causes));
  }
}
