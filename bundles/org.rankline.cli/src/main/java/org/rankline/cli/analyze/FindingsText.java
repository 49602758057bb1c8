package org.rankline.cli.analyze;

import java.util.List;
import org.rankline.cli.output.TextPage;
import org.rankline.cli.output.TextTable;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.FindingTables.Worst;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Overview;

/** The findings and causes in the report of {@code analyze}. */
record FindingsText(TextPage page, Overview overview, AnalysisReport analysis) {
  private static final int MOST_WAITS = 3;
  private static final String UNDER = "   ";

  /** A cause with less than this part of the largest is noise. */
  private static final double NOTABLE = 0.01;

  void findings() {
    page.heading("Findings");
    if (analysis.findings().isEmpty()) {
      page.paragraph(
          "",
          analysis.efficiency().hasMpi()
              ? analysis.whyNotSearched(overview).orElse("Nothing found.")
              : "None could be looked for: the trace has no MPI calls.");
    }
    int number = 0;
    for (Finding finding : analysis.findings()) {
      page.paragraph(++number + ". ", finding.text() + ".");
      details(finding);
    }
  }

  private void details(Finding finding) {
    if (finding.cost() > 0) {
      page.paragraph(
          UNDER,
          "Cost: %s, %s of all ranks' time."
              .formatted(
                  AnalysisText.time(finding.cost(), finding.atMost()),
                  Phrases.percent(finding.share())));
    }
    finding.waits().stream()
        .limit(MOST_WAITS)
        .forEach(wait -> page.paragraph(UNDER + "- ", wait.text() + "."));
    int rest = finding.waits().size() - MOST_WAITS;
    if (rest > 0) {
      page.paragraph(
          UNDER + "- ",
          Phrases.counted(rest, "more kind", "more kinds") + " of wait, all shorter.");
    }
    page.paragraph(UNDER, finding.advice());
    Worst.of(finding)
        .ifPresent(
            worst ->
                page.paragraph(
                    UNDER,
                    "%s on %s: %s"
                        .formatted(
                            finding.cost() > 0 ? "Worst" : "First",
                            overview.label(worst.timeline()),
                            AnalysisText.flags(worst.range()))));
  }

  void causes() {
    List<Cause> causes = analysis.causes();
    long largest = causes.stream().mapToLong(Cause::nanos).max().orElse(0);
    List<Cause> listed =
        causes.stream()
            .filter(cause -> cause.nanos() >= largest * NOTABLE)
            .limit(AnalysisText.MOST_ROWS)
            .toList();
    // A few microseconds must not be given as 100% beneath a deadlock.
    double all = (double) analysis.span().length() * analysis.efficiency().ranks().size();
    if (listed.isEmpty() || analysis.stuck().isPresent() && largest < NOTABLE * all) {
      return;
    }
    page.heading(
        "Causes of waiting"
            + AnalysisText.shortened(listed.size(), causes.size())
            + AnalysisText.withoutHang(analysis));
    long exact = analysis.exactWaiting();
    TextTable table = new TextTable("Rank", "Activity", "Waiting caused", "Share").right(2, 4);
    for (Cause cause : listed) {
      table.row(
          cause.process(),
          cause.describe(),
          AnalysisText.time(cause.nanos(), cause.atMost())
              + AnalysisText.margin(cause.margin(), cause.nanos()),
          cause.atMost() ? "" : AnalysisText.percent(cause.nanos(), exact));
    }
    page.table(table);
  }
}
