package org.rankline.trace.ui.analysis;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.rankline.trace.analysis.report.Remarks;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.render.chart.TimeChart;
import org.rankline.trace.service.AnalysisRequest.MeasureEfficiency;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.BarCanvas;

/** The three POP efficiencies of the run or the selected range, and how each rank spent it. */
final class EfficiencyPage extends RangePage {
  private static final double ACCEPTABLE = 0.8;

  private final Label parallel;
  private final Label balance;
  private final Label communication;
  private final Label range;
  private final Label remarks;
  private final BarCanvas canvas;
  private final BackgroundRunner measuring;

  EfficiencyPage(Composite parent) {
    super(parent);
    parallel =
        Prose.bold(figure(head, "The mean useful time over the range's length. Below 80% is low."));
    balance = figure(head, "The mean useful time over the greatest. Below 80% is low.");
    communication =
        figure(head, "The greatest useful time over the range's length. Below 80% is low.");
    range = figure(head, "Shift-drag in the timeline to select a range.");
    remarks = Prose.label(box, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(60, SWT.DEFAULT)
        .indent(8, 0)
        .exclude(true)
        .applyTo(remarks);
    canvas = new BarCanvas(box, "Time by rank");
    GridDataFactory.fillDefaults().grab(true, true).applyTo(canvas.control());
    measuring = BackgroundRunner.quick("Measuring efficiency", box);
  }

  private static Label figure(Composite parent, String tip) {
    Label label = Prose.label(parent, SWT.NONE);
    label.setToolTipText(tip);
    return label;
  }

  @Override
  public void clear() {
    measuring.cancel();

    List.of(parallel, balance, communication, remarks).forEach(label -> label.setText(""));
    canvas.clear();
  }

  @Override
  public void show(Subject shown) {
    range.setText("Measuring…");
    box.layout(true, true);
    measuring.ask(
        shown.session(),
        new MeasureEfficiency(shown.analysed().root(), shown.range()),
        found -> {
          parallel.setText(
              "Parallel efficiency "
                  + (found.estimates().isEmpty() || found.parallel().isEmpty()
                      ? ""
                      : "estimated at ")
                  + words(found.parallel()));
          balance.setText("= load balance " + words(found.loadBalance()));
          communication.setText("× communication efficiency " + words(found.communication()));
          range.setText(" ·  " + shown.describe(found.span()));
          remark(found);
          box.layout(true, true);
          if (found.hasMpi() && !found.ranks().isEmpty() && found.span().length() > 0) {
            canvas.show(shown.session(), size -> new TimeChart(found, size.x, size.y));
          } else {
            canvas.clear();
          }
        });
  }

  private void remark(Efficiency found) {
    String text =
        Stream.of(Remarks.onEstimate(found.estimates()), Remarks.onOffCore(found))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(" "));
    remarks.setText(text);
    remarks.setVisible(!text.isEmpty());
    ((GridData) remarks.getLayoutData()).exclude = text.isEmpty();
  }

  private static String words(OptionalDouble ratio) {
    return ratio.isEmpty()
        ? "undefined"
        : Phrases.percent(ratio.getAsDouble()) + (ratio.getAsDouble() < ACCEPTABLE ? " (low)" : "");
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject of) {
    return progress -> table(of.analysed().efficiency(of.range(), progress));
  }

  /** A row for each rank, which ends in the figures of all. */
  private static ResultTable table(Efficiency measured) {
    ResultTable ranks = ResultTables.ranks(measured);
    ResultTable whole = ResultTables.efficiency(measured);
    Object[] figures = whole.rows().iterator().next();
    return ResultTable.of(
        Stream.concat(ranks.columns().stream(), whole.columns().stream()).toList(),
        () ->
            StreamSupport.stream(ranks.rows().spliterator(), false)
                .map(row -> Stream.concat(Stream.of(row), Stream.of(figures)).toArray()));
  }

  @Override
  public void setFocus() {
    canvas.control().setFocus();
  }
}
