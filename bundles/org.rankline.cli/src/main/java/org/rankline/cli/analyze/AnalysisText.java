package org.rankline.cli.analyze;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.rankline.cli.output.TextPage;
import org.rankline.cli.output.TextTable;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.path.CriticalPath.Load;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.Remarks;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Share;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/** The report of {@code analyze}: about a screen, however large the trace. */
final class AnalysisText {
  static final int MOST_ROWS = 5;
  private static final double UNCERTAIN = 0.1;

  private final TextPage page = new TextPage();
  private final AnalysisResults results;
  private final AnalysisReport analysis;
  private final Overview overview;

  private AnalysisText(AnalysisResults results) {
    this.results = results;
    analysis = results.analysis();
    overview = results.overview();
  }

  static String of(String name, AnalysisResults results) throws IOException {
    AnalysisText text = new AnalysisText(results);
    text.head(name);
    FindingsText findings = new FindingsText(text.page, text.overview, text.analysis);
    findings.findings();
    HangOutput.text(text.page, text.analysis.stuck());
    findings.causes();
    text.efficiency();
    text.waits();
    text.path();
    text.pathParts();
    MessageText.write(results.messages(), text.page);
    text.notes();
    return text.page.toString();
  }

  private void head(String name) {
    page.line(
        "%s: %s, %s, %s"
            .formatted(
                name,
                overview.format(),
                Phrases.counted(analysis.efficiency().ranks().size(), "rank", "ranks"),
                length()));
    long violations = analysis.clockViolations();
    String recorded =
        violations == 0
            ? "Clocks as recorded."
            : "Clocks as recorded, with %s; --clock repaired mends them."
                .formatted(Phrases.counted(violations, "violation", "violations"));
    page.line(analysis.repair().map(Repair::describe).orElse(recorded));
    if (!results.isWhole()) {
      page.line("Range: " + flags(analysis.span().range()));
    }
    Remarks.onPauses(analysis.span()).ifPresent(page::line);
  }

  private String length() {
    String length = Times.duration(analysis.run().length());
    if (overview.stopped().isEmpty()) {
      return "a run of " + length;
    }
    return analysis.run().length() == 0 ? "no timeline" : "the first " + length + " of a run";
  }

  /** The range as the other commands take it. */
  static String flags(TimeRange range) {
    String from = "--from " + Times.seconds(range.from()).toPlainString();
    return range.length() == 0 ? from : from + " --to " + Times.seconds(range.to()).toPlainString();
  }

  static String time(long nanos, boolean atMost) {
    return (atMost ? "at most " : "") + Times.duration(nanos);
  }

  /** How uncertain a figure from samples is, if that matters. */
  static String margin(long margin, long nanos) {
    return margin > UNCERTAIN * nanos ? " ± " + Times.duration(margin) : "";
  }

  private void efficiency() {
    Efficiency efficiency = analysis.efficiency();
    page.heading("Efficiency");
    if (efficiency.parallel().isEmpty()) {
      page.paragraph("", "Undefined: that needs MPI calls, and time outside them.");
      return;
    }
    page.paragraph(
        "",
        String.format(
            Locale.ROOT,
            "Parallel %.2f%s = load balance %s x communication %.2f. Above 0.8 is acceptable.",
            efficiency.parallel().orElseThrow(),
            efficiency.estimates().isEmpty() ? "" : " (estimate)",
            efficiency.loadBalance().stream()
                .mapToObj(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
                .findAny()
                .orElse("undefined"),
            efficiency.communication().orElseThrow()));
    Remarks.onEstimate(efficiency.estimates()).ifPresent(text -> page.paragraph("", text));
    Remarks.onOffCore(efficiency).ifPresent(text -> page.paragraph("", text));
  }

  private void waits() throws IOException {
    List<Total> totals = results.totals(By.SITE);
    page.heading("Waits" + shortened(MOST_ROWS, totals.size()) + withoutHang(analysis));
    TextTable table =
        new TextTable("Pattern", "Call", "Time", "Count", "Most on", "Most directly for")
            .right(2, 4);
    totals.stream()
        .sorted(Comparator.comparingLong(Total::nanos).reversed())
        .limit(MOST_ROWS)
        .forEach(
            total ->
                table.row(
                    total.key().pattern().title(),
                    new CallSite(
                            overview.categories().get(total.key().category()).name(), total.site())
                        .toString(),
                    time(total.nanos(), total.key().atMost()),
                    total.count(),
                    share(total.victims().get(0), total),
                    share(total.causes().get(0), total)));
    if (totals.isEmpty()) {
      page.paragraph("", "None measured.");
    } else {
      page.table(table);
    }
    List<String> missing =
        List.of(WaitPattern.values()).stream()
            .filter(analysis::isMissing)
            .map(WaitPattern::title)
            .toList();
    if (!missing.isEmpty()) {
      page.paragraph("", "Not computed (see the notes): " + String.join(", ", missing) + ".");
    }
  }

  private static String share(Share share, Total total) {
    return "rank %d (%s)".formatted(share.process(), percent(share.nanos(), total.nanos()));
  }

  static String percent(long part, long whole) {
    return Phrases.percent((double) part / Math.max(1, whole));
  }

  static String withoutHang(AnalysisReport analysis) {
    return Remarks.onHang(analysis).map(remark -> " (" + remark + ")").orElse("");
  }

  static String shortened(int shown, int rows) {
    return rows > shown ? ", the largest " + (shown == 1 ? "" : shown + " ") + "of " + rows : "";
  }

  private void path() throws IOException {
    List<Load> loads = results.loads();
    if (loads.isEmpty()) {
      return;
    }
    page.heading(
        "Critical path"
            + (analysis.pathEstimated() ? " (estimate)" : "")
            + shortened(MOST_ROWS, loads.size()));
    TextTable table =
        new TextTable("Category", "Time", "Share", "Imbalance", "Most on").right(1, 4);
    for (Load load : loads.subList(0, Math.min(MOST_ROWS, loads.size()))) {
      var most =
          analysis.pathShares().stream()
              .filter(share -> share.category() == load.category())
              .findFirst()
              .orElseThrow();
      table.row(
          ResultTables.pathCategory(overview, load.category()),
          Times.duration(load.nanos()),
          percent(load.nanos(), analysis.pathLength()),
          Times.duration(load.imbalance()),
          "%s (%s)"
              .formatted(overview.label(most.timeline()), percent(most.nanos(), load.nanos())));
    }
    page.table(table);
    Remarks.onEstimate(analysis.pathEstimates()).ifPresent(text -> page.paragraph("", text));
  }

  private void pathParts() throws IOException {
    List<PathPart> parts = results.pathParts();
    if (parts.stream().allMatch(part -> part.line() == null)) {
      return;
    }
    page.heading("Critical path in the code" + shortened(MOST_ROWS, parts.size()));
    TextTable table = new TextTable("Place", "Time", "Share", "Imbalance").right(1, 4);
    for (PathPart part : parts.subList(0, Math.min(MOST_ROWS, parts.size()))) {
      table.row(
          part.line() == null ? "the rest of " + part.activity() : part.describe(),
          Times.duration(part.nanos()) + margin(part.margin(), part.nanos()),
          percent(part.nanos(), analysis.pathLength()),
          Times.duration(part.imbalance())
              + (part.imbalance() == 0 ? "" : margin(part.margin(), part.imbalance())));
    }
    page.table(table);
  }

  private void notes() throws IOException {
    page.heading("Notes");
    analysis.notes().stream().map(Note::text).forEach(note -> page.paragraph("- ", note));
    results.messages().notes().forEach(note -> page.paragraph("- ", note));
  }
}
