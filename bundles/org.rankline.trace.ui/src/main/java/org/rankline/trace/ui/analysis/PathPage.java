package org.rankline.trace.ui.analysis;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.CriticalPath;
import org.rankline.trace.analysis.Phrases;
import org.rankline.trace.analysis.table.Table;
import org.rankline.trace.analysis.table.Tables;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;
import org.rankline.trace.ui.Inquiry;

/** The critical path's time by category and by rank. */
final class PathPage implements Page {
  private static final int NARROW = 560;

  private final Composite box;
  private final Label heading;
  private final Sheet categories;
  private final Sheet ranks;
  private final Inquiry summing;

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
    categories = new Sheet(sash);
    categories
        .control()
        .setToolTipText(
            "Imbalance is how much longer the path spends in a category than the average rank does.");
    ranks = new Sheet(sash);
    sash.setWeights(3, 2);
    summing = new Inquiry("Adding up the critical path", box);
  }

  @Override
  public Control control() {
    return box;
  }

  @Override
  public void clear() {
    summing.forget();
    categories.clear();
    ranks.clear();
  }

  @Override
  public void show(Subject subject) {
    CriticalPath path = subject.analysis().path();
    long length = path.length();
    heading.setText(
        length == 0
            ? "This trace has no critical path."
            : "The chain of work that set the run's length takes "
                + Times.duration(length)
                + "."
                + (path.isEstimated()
                    ? " It is estimated: it crosses a collective whose root is not known."
                    : ""));
    box.layout();
    listRanks(subject, length);
    summing.ask(
        subject.session(),
        subject.analysis()::pathLoads,
        loads -> listCategories(subject, loads, length));
  }

  private void listCategories(Subject subject, List<CriticalPath.Load> loads, long length) {
    Look look = subject.session().look();
    categories.show(
        List.of("Category", ">On the path", ">Share", ">Imbalance"),
        loads.stream()
            .limit(Sheet.MOST_ROWS)
            .map(
                load ->
                    Sheet.Row.inert(
                        load.category() == CriticalPath.COMPUTATION
                            ? CriticalPath.name(subject.analysis().overview(), load.category())
                            : look.name(load.category()),
                        Times.duration(load.nanos()),
                        Phrases.percent((double) load.nanos() / length),
                        Times.duration(load.imbalance())))
            .toList());
  }

  private void listRanks(Subject subject, long length) {
    Map<Integer, Long> times = new TreeMap<>();
    subject
        .analysis()
        .path()
        .shares()
        .forEach(share -> times.merge(share.timeline(), share.nanos(), Long::sum));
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
                        subject.analysis().overview().label(time.getKey()),
                        Times.duration(time.getValue()),
                        Phrases.percent((double) time.getValue() / length)))
            .toList());
  }

  @Override
  public BiFunction<Query, Progress, Table> export(Subject subject) {
    Analysis analysis = subject.analysis();
    return ranks.control().isFocusControl()
        ? (query, progress) -> Tables.path(analysis)
        : (query, progress) ->
            Tables.pathLoads(analysis.overview(), analysis.pathLoads(query, progress));
  }

  @Override
  public void setFocus() {
    categories.control().setFocus();
  }
}
