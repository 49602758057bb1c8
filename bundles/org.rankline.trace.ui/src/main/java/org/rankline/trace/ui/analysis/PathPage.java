package org.rankline.trace.ui.analysis;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.Remarks;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;
import org.rankline.trace.service.AnalysedTrace;
import org.rankline.trace.ui.BackgroundRunner;

/** The critical path's time in the run or the selected range, by activity and by rank. */
final class PathPage implements Page {
  private static final int NARROW = 560;

  private final Composite box;
  private final Label heading;
  private final Sheet activities;
  private final Sheet ranks;
  private final BackgroundRunner summing;

  PathPage(Composite parent) {
    box = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().extendedMargins(0, 0, 5, 0).applyTo(box);
    heading = Prose.label(box, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(60, SWT.DEFAULT)
        .indent(8, 0)
        .applyTo(heading);
    SashForm sash = AnalysisView.turningSash(box, NARROW);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    activities = new Sheet(sash);
    activities
        .control()
        .setToolTipText(
            "Imbalance is how much longer the path spends in an activity than the average rank does.");
    ranks = new Sheet(sash);
    sash.setWeights(3, 2);
    summing = BackgroundRunner.quick("Adding up the critical path", box);
  }

  @Override
  public Control control() {
    return box;
  }

  @Override
  public void clear() {
    summing.cancel();
    activities.clear();
    ranks.clear();
  }

  @Override
  public boolean followsRange() {
    return true;
  }

  @Override
  public void show(Subject subject) {
    record Found(AnalysisReport report, List<PathPart> parts) {}
    clear();
    heading.setText("Adding up…");
    summing.ask(
        subject.session(),
        (trace, progress) ->
            new Found(
                subject.report(progress), subject.analysed().pathParts(subject.range(), progress)),
        found -> list(subject, found.report, found.parts));
  }

  private void list(Subject subject, AnalysisReport report, List<PathPart> parts) {
    long length = report.pathLength();
    String path =
        length == 0
            ? "there is no critical path."
            : "the chain of work that set the run's length takes "
                + Times.duration(length)
                + (report.pathEstimated() ? " (estimate). " : ".")
                + Remarks.onEstimate(report.pathEstimates()).orElse("");
    heading.setText(subject.describe(report.span()) + ": " + path);
    box.layout();
    listActivities(subject, parts, length);
    listRanks(subject, report, length);
  }

  private void listActivities(Subject subject, List<PathPart> parts, long length) {
    Look look = subject.session().look();
    activities.show(
        List.of("Activity", ">On the path", ">Share", ">Imbalance"),
        parts.stream()
            .limit(Sheet.MOST_ROWS)
            .map(
                part ->
                    new Sheet.Row(
                        () -> {},
                        subject.opening(part.line()),
                        part.category() < 0 || part.line() != null
                            ? part.describe()
                            : look.name(part.category()),
                        Phrases.estimate(part.nanos(), part.margin()),
                        Phrases.percent((double) part.nanos() / length),
                        Times.duration(part.imbalance())))
            .toList());
  }

  private void listRanks(Subject subject, AnalysisReport report, long length) {
    Map<Integer, Long> times = new TreeMap<>();
    report.pathShares().forEach(share -> times.merge(share.timeline(), share.nanos(), Long::sum));
    ranks.show(
        List.of(
            times.size() > Sheet.MOST_ROWS ? "Rank (the first " + Sheet.MOST_ROWS + ")" : "Rank",
            ">On the path",
            ">Share"),
        times.entrySet().stream()
            .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
            .limit(Sheet.MOST_ROWS)
            .map(
                time ->
                    new Sheet.Row(
                        () -> subject.session().selectTimeline(time.getKey()),
                        subject.analysed().overview().label(time.getKey()),
                        Times.duration(time.getValue()),
                        Phrases.percent((double) time.getValue() / length)))
            .toList());
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject subject) {
    AnalysedTrace analysed = subject.analysed();
    return ranks.control().isFocusControl()
        ? progress ->
            ResultTables.path(
                analysed.overview(),
                subject.report(progress),
                analysed.pathParts(subject.range(), progress))
        : progress ->
            ResultTables.pathLoads(
                analysed.overview(),
                subject.report(progress),
                analysed.pathLoads(subject.range(), progress),
                analysed.pathParts(subject.range(), progress));
  }

  @Override
  public void setFocus() {
    activities.control().setFocus();
  }
}
