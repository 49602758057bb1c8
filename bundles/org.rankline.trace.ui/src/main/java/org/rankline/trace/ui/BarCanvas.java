package org.rankline.trace.ui;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.chart.BarChart;

/** Shows a chart by rank. A click, or the arrow keys and Enter, select a rank in the timeline. */
public final class BarCanvas {
  private final Canvas canvas;
  private TraceSession session;
  private Function<Point, BarChart> maker;
  private int cursor;

  /** An empty one, with this name for a screen reader. */
  public BarCanvas(Composite parent, String name) {
    canvas =
        ChartArea.create(
            parent,
            () -> isReady() ? name + ". " + chart().describe(cursor()) : name,
            this::isReady,
            this::draw);
    canvas.setData(name);
    canvas.addListener(
        SWT.MouseMove,
        event ->
            canvas.setToolTipText(isReady() ? chart().describe(chart().bars().at(event.x)) : null));
    canvas.addListener(SWT.MouseDown, this::click);
    canvas.addListener(SWT.KeyDown, this::press);
  }

  public Control control() {
    return canvas;
  }

  /** Shows the chart that the maker gives for a size. */
  public void show(TraceSession shown, Function<Point, BarChart> other) {
    session = shown;
    maker = other;
    canvas.redraw();
  }

  public void clear() {
    show(null, null);
  }

  private boolean isReady() {
    return session != null && session.isOpen();
  }

  private BarChart chart() {
    return maker.apply(canvas.getSize());
  }

  private int cursor() {
    return Math.min(cursor, chart().bars().count() - 1);
  }

  private void draw(Surface surface, Theme theme) {
    BarChart chart = chart();
    chart.draw(surface, theme);
    if (canvas.isFocusControl()) {
      Point size = canvas.getSize();
      int left = chart.bars().left(cursor());
      surface.fill(left, size.y - 4, Math.max(3, chart.bars().width(cursor())), 3, theme.accent());
      String text = chart.describe(cursor());
      int width = surface.width(text) + 12;
      int x = Math.max(0, Math.min(left, size.x - width));
      int y = size.y - 46;
      surface.fill(x, y, width, 22, theme.background());
      surface.frame(x, y, width, 22, theme.accent());
      surface.text(text, x + 6, y + 11, theme.text());
    }
  }

  private void click(Event event) {
    if (isReady() && event.button == 1) {
      cursor = chart().bars().at(event.x);
      select();
      canvas.redraw();
    }
  }

  private void press(Event event) {
    if (isReady()) {
      switch (event.keyCode) {
        case SWT.ARROW_LEFT -> cursor = Math.max(0, cursor() - 1);
        case SWT.ARROW_RIGHT -> cursor = cursor() + 1;
        case SWT.HOME -> cursor = 0;
        case SWT.END -> cursor = Integer.MAX_VALUE;
        case SWT.CR, SWT.KEYPAD_CR, SWT.SPACE -> select();
        default -> {
          return;
        }
      }
      canvas.redraw();
    }
  }

  private void select() {
    int rank = chart().leader(cursor());
    List<Timeline> all = session.overview().timelines();
    BitSet timelines = new BitSet();
    IntStream.range(0, all.size())
        .filter(i -> all.get(i).process() == rank)
        .forEach(timelines::set);
    session.revealTimeline(timelines.nextSetBit(0));
    session.selectTimelines(timelines);
  }
}
