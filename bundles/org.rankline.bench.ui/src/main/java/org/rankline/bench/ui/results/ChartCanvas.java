package org.rankline.bench.ui.results;

import java.util.OptionalInt;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.PlatformUI;
import org.rankline.bench.chart.Chart;
import org.rankline.bench.chart.Palette;

/** A chart on the screen, with the values under the pointer. */
final class ChartCanvas {
  private static final String LINE_COLOUR = "org.rankline.bench.ui.chartLine";

  private final Canvas canvas;
  private Chart chart = Scene.EMPTY.chart(false);
  private OptionalInt pointer = OptionalInt.empty();

  /** The chart takes the background that the theme gives to {@code neighbour}. */
  ChartCanvas(Composite parent, Control neighbour) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.addPaintListener(
        event -> {
          Rectangle area = canvas.getClientArea();
          chart.draw(new GcPen(event.gc), palette(neighbour), area.width, area.height, pointer);
        });
    canvas.addListener(SWT.MouseMove, event -> point(OptionalInt.of(event.x)));
    canvas.addListener(SWT.MouseExit, event -> point(OptionalInt.empty()));
  }

  Control control() {
    return canvas;
  }

  Chart chart() {
    return chart;
  }

  void show(Chart shown) {
    chart = shown;
    canvas.redraw();
  }

  private void point(OptionalInt x) {
    pointer = x;
    canvas.redraw();
  }

  private static Palette palette(Control neighbour) {
    Palette palette = Palette.on(packed(neighbour.getBackground().getRGB()));
    int first =
        packed(
            PlatformUI.getWorkbench()
                .getThemeManager()
                .getCurrentTheme()
                .getColorRegistry()
                .getRGB(LINE_COLOUR));
    return first == Palette.LIGHT.curves().get(0) ? palette : palette.withFirst(first);
  }

  private static int packed(RGB colour) {
    return colour.red << 16 | colour.green << 8 | colour.blue;
  }
}
