package org.rankline.trace.ui.analysis;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Efficiency;
import org.rankline.trace.analysis.Phrases;
import org.rankline.trace.analysis.table.Table;
import org.rankline.trace.analysis.table.Tables;
import org.rankline.trace.index.Query;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.measure.TimeChart;
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.timeline.GcSurface;

/** The three POP efficiencies of the run or the selected range, and how each rank spent it. */
final class EfficiencyPage implements Page {
  private static final double ACCEPTABLE = 0.8;

  private final Composite box;
  private final Label parallel;
  private final Label balance;
  private final Label communication;
  private final Label range;
  private final Canvas canvas;
  private final Inquiry measuring;
  private Subject subject;
  private Efficiency efficiency;

  EfficiencyPage(Composite parent) {
    box = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(box);
    Composite head = new Composite(box, SWT.NONE);
    RowLayoutFactory.fillDefaults().margins(8, 5).spacing(6).applyTo(head);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(head);
    parallel =
        Prose.bold(figure(head, "The mean useful time over the range's length. Below 80% is low."));
    balance = figure(head, "The mean useful time over the greatest. Below 80% is low.");
    communication =
        figure(head, "The greatest useful time over the range's length. Below 80% is low.");
    range = figure(head, "Shift-drag in the timeline to select a range.");
    canvas = new Canvas(box, SWT.DOUBLE_BUFFERED);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(canvas);
    canvas.addListener(SWT.Paint, event -> paint(new GcSurface(event.gc)));
    canvas.addListener(
        SWT.MouseMove,
        event -> canvas.setToolTipText(hasBars() ? chart().describe(event.x) : null));
    canvas.addListener(
        SWT.MouseDown,
        event -> {
          if (hasBars() && event.button == 1) {
            subject.showTimeline(chart().busiestAt(event.x).timeline());
          }
        });
    measuring = new Inquiry("Measuring efficiency", box);
  }

  private static Label figure(Composite parent, String tip) {
    Label label = Prose.label(parent, SWT.NONE);
    label.setToolTipText(tip);
    return label;
  }

  @Override
  public Control control() {
    return box;
  }

  @Override
  public boolean followsRange() {
    return true;
  }

  @Override
  public void clear() {
    measuring.forget();
    subject = null;
    efficiency = null;
    List.of(parallel, balance, communication).forEach(label -> label.setText(""));
    canvas.redraw();
  }

  @Override
  public void show(Subject shown) {
    range.setText("Measuring…");
    box.layout(true, true);
    measuring.ask(
        shown.session(),
        (query, progress) -> measure(shown, query, progress),
        found -> {
          subject = shown;
          efficiency = found;
          parallel.setText("Parallel efficiency " + words(found.parallel()));
          balance.setText("= load balance " + words(found.loadBalance()));
          communication.setText("× communication efficiency " + words(found.communication()));
          range.setText(" ·  " + shown.describeRange());
          box.layout(true, true);
          canvas.redraw();
        });
  }

  private static Efficiency measure(Subject of, Query query, Progress progress) {
    return of.selected() == null
        ? of.analysis().efficiency()
        : of.analysis().efficiency(query, of.selected(), progress);
  }

  private static String words(OptionalDouble ratio) {
    return ratio.isEmpty()
        ? "undefined"
        : Phrases.percent(ratio.getAsDouble()) + (ratio.getAsDouble() < ACCEPTABLE ? " (low)" : "");
  }

  private boolean hasBars() {
    return efficiency != null
        && efficiency.hasMpi()
        && !efficiency.ranks().isEmpty()
        && efficiency.range().length() > 0;
  }

  private TimeChart chart() {
    return new TimeChart(efficiency, canvas.getSize().x, canvas.getSize().y);
  }

  private void paint(Surface surface) {
    if (hasBars() && subject.session().isOpen()) {
      chart().draw(surface, Theme.on(SwtColors.of(box.getBackground().getRGB())));
    }
  }

  @Override
  public BiFunction<Query, Progress, Table> export(Subject of) {
    return (query, progress) -> table(measure(of, query, progress));
  }

  /** A row for each rank, which ends in the figures of all. */
  private static Table table(Efficiency measured) {
    Table ranks = Tables.ranks(measured);
    Table whole = Tables.efficiency(measured);
    Object[] figures = whole.rows().iterator().next();
    return Table.of(
        Stream.concat(ranks.columns().stream(), whole.columns().stream()).toList(),
        () ->
            StreamSupport.stream(ranks.rows().spliterator(), false)
                .map(row -> Stream.concat(Stream.of(row), Stream.of(figures)).toArray()));
  }

  @Override
  public void setFocus() {
    box.getParent().forceFocus();
  }
}
