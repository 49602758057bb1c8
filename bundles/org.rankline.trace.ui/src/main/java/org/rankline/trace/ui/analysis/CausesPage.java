package org.rankline.trace.ui.analysis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.FindingTables;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.chart.RankAmounts;
import org.rankline.trace.render.chart.RankChart;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.BarCanvas;

/** All waiting of the run or the selected range, by the rank and activity that began it. */
final class CausesPage extends RangePage {
  private static final int NARROW = 560;
  private static final int COLOR = 0xf0a04b;

  private final Label heading;
  private final Sheet sheet;
  private final BarCanvas canvas;
  private final BackgroundRunner summing;

  CausesPage(Composite parent) {
    super(parent);
    heading = Prose.label(head, SWT.NONE);
    SashForm sash = AnalysisView.turningSash(box, NARROW);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    sheet = new Sheet(sash);
    canvas = new BarCanvas(sash, "Waiting caused, by rank");
    summing = BackgroundRunner.quick("Adding up the causes", box);
  }

  @Override
  public void clear() {
    summing.cancel();
    sheet.clear();
    canvas.clear();
  }

  @Override
  public void show(Subject subject) {
    clear();
    say(heading, "Adding up…");
    subject.withReport(summing, report -> list(subject, report));
  }

  private void list(Subject subject, AnalysisReport report) {
    List<Cause> causes = report.causes();
    long exact = report.exactWaiting();
    String sum =
        causes.isEmpty()
            ? "; no waits found"
            : exact == 0 ? "" : "; " + Times.duration(exact) + " of waiting, by who began it";
    String cut =
        causes.size() > Sheet.MOST_ROWS ? "; the largest " + Sheet.MOST_ROWS + " rows" : "";
    say(heading, subject.describe(report.span()) + sum + cut + subject.withoutHang());
    Map<Integer, Integer> timelines = new HashMap<>();
    report.efficiency().ranks().forEach(rank -> timelines.put(rank.process(), rank.timeline()));
    sheet.show(
        List.of("Rank", "Activity", ">Waiting caused", ">Share"),
        causes.stream()
            .limit(Sheet.MOST_ROWS)
            .map(
                cause ->
                    new Sheet.Row(
                        () -> select(subject, timelines.get(cause.process())),
                        subject.opening(cause.line()),
                        "rank " + cause.process(),
                        activity(subject, cause),
                        (cause.atMost() ? "at most " : "")
                            + Phrases.estimate(cause.nanos(), cause.margin()),
                        cause.atMost() ? "" : Phrases.percent((double) cause.nanos() / exact)))
            .toList());
    if (exact > 0 && !timelines.isEmpty()) {
      RankAmounts amounts = byRank(report);
      canvas.show(
          subject.session(),
          size -> new RankChart(amounts, "Waiting that each rank causes", COLOR, size.x, size.y));
    }
  }

  private static void select(Subject subject, Integer timeline) {
    if (timeline != null) {
      subject.session().selectTimeline(timeline);
    }
  }

  private static String activity(Subject subject, Cause cause) {
    return cause.category() < 0 || cause.line() != null
        ? cause.describe()
        : subject.session().look().name(cause.category());
  }

  /** Without the bounds, which are never added to exact figures. */
  private static RankAmounts byRank(AnalysisReport report) {
    Map<Integer, Long> sums = new HashMap<>();
    report.causes().stream()
        .filter(cause -> !cause.atMost())
        .forEach(cause -> sums.merge(cause.process(), cause.nanos(), Long::sum));
    int[] ranks = report.efficiency().ranks().stream().mapToInt(Efficiency.Rank::process).toArray();
    return new RankAmounts(
        ranks, IntStream.of(ranks).mapToLong(rank -> sums.getOrDefault(rank, 0L)).toArray(), false);
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject subject) {
    return progress ->
        FindingTables.causes(subject.analysed().overview(), subject.report(progress).causes());
  }

  @Override
  public void setFocus() {
    sheet.control().setFocus();
  }
}
