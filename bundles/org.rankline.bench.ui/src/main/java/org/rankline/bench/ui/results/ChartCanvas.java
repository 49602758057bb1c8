package org.rankline.bench.ui.results;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.rankline.bench.chart.Chart;
import org.rankline.bench.chart.Palette;
import org.rankline.bench.chart.Pen;

/** A chart on the screen, with the values under the pointer or the cursor. */
final class ChartCanvas extends PictureCanvas {
  private static final int NONE = -1;

  private Chart chart = Scene.EMPTY.chart(false);
  private int pointer = NONE;
  private int cursor = NONE;

  ChartCanvas(Composite parent, Control neighbour) {
    super(parent, neighbour);
    canvas.addListener(SWT.MouseMove, event -> point(event.x));
    canvas.addListener(SWT.MouseExit, event -> point(NONE));
  }

  Chart chart() {
    return chart;
  }

  void show(Chart shown) {
    chart = shown;
    cursor = Math.min(cursor, chart.sizes().length - 1);
    canvas.redraw();
  }

  private void point(int x) {
    pointer = x;
    canvas.redraw();
  }

  @Override
  void draw(Pen pen, Palette colours, int width, int height) {
    if (pointer != NONE) {
      chart.drawPointedAt(pen, colours, width, height, pointer);
    } else if (cursor != NONE && canvas.isFocusControl()) {
      chart.drawReading(pen, colours, width, height, chart.sizes()[cursor]);
    } else {
      chart.draw(pen, colours, width, height);
    }
  }

  @Override
  void move(int right, int down) {
    pointer = NONE;
    cursor = Math.min(Math.max(0, cursor + right), chart.sizes().length - 1);
  }

  @Override
  String reading() {
    if (cursor == NONE) {
      return chart.quantity() + " by message size. Left and Right read the values.";
    }
    long size = chart.sizes()[cursor];
    return Chart.size(size) + ": " + String.join("; ", chart.valuesAt(size));
  }
}
