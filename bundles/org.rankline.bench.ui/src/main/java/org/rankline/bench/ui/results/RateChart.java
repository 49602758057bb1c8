package org.rankline.bench.ui.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.PlatformUI;
import org.rankline.bench.run.Sizes;

/** The average rate against the logarithm of the size, in a band from minimum to maximum. */
final class RateChart {
  private static final String LINE_COLOUR = "org.rankline.bench.ui.chartLine";
  private static final int GAP = 6;
  private static final int FAINT = 45;
  private static final int OPAQUE = 255;

  private final Canvas canvas;
  private List<Figures> points = List.of();

  /** Where values lie: sizes from 2^first to 2^last, and rates from 0 to top. */
  private record Plot(Rectangle area, int first, int last, double top) {
    int x(double power) {
      return area.x + (int) Math.round((power - first) / (last - first) * area.width);
    }

    int y(double rate) {
      return area.y + area.height - (int) Math.round(rate / top * area.height);
    }
  }

  RateChart(Composite parent) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.addPaintListener(event -> paint(event.gc));
  }

  /** Rows that have no place on these axes, such as that of 0 bytes, are left out. */
  void show(List<Figures> rows) {
    points =
        rows.stream()
            .filter(
                row -> row.bytes() > 0 && row.rate().max() > 0 && Double.isFinite(row.rate().max()))
            .sorted(Comparator.comparingLong(Figures::bytes))
            .toList();
    canvas.redraw();
  }

  private void paint(GC gc) {
    if (points.isEmpty()) {
      return;
    }
    Rectangle all = canvas.getClientArea();
    int line = gc.getFontMetrics().getHeight();
    int height = all.height - 5 * line / 2 - 2 * GAP;
    double peak = points.stream().mapToDouble(row -> row.rate().max()).max().orElseThrow();
    BigDecimal step = roundStep(peak / Math.max(2, height / (2 * line)));
    int steps = (int) Math.ceil(peak / step.doubleValue());
    int left = gc.textExtent(times(step, steps)).x + 2 * GAP;
    Rectangle area = new Rectangle(left, 3 * line / 2 + GAP, all.width - left - 4 * GAP, height);
    if (area.width <= 0 || area.height <= 0) {
      return;
    }
    int first = (int) Math.floor(power(points.get(0)) + 1e-9);
    int last = Math.max(first + 1, (int) Math.ceil(power(points.get(points.size() - 1)) - 1e-9));
    Plot plot = new Plot(area, first, last, step.doubleValue() * steps);
    gc.drawString("Rate (MB/s) by message size (bytes)", GAP, GAP / 2, true);
    for (int i = 0; i <= steps; i++) {
      int y = plot.y(step.doubleValue() * i);
      String label = times(step, i);
      gc.drawString(label, left - GAP - gc.textExtent(label).x, y - line / 2, true);
      gridLine(gc, left, y, left + area.width, y);
    }
    paintSizes(gc, plot);
    paintRates(gc, plot);
  }

  private static void paintSizes(GC gc, Plot plot) {
    Rectangle area = plot.area();
    int room = gc.textExtent("512K").x + 2 * GAP;
    int stride = 1 + room * (plot.last() - plot.first()) / area.width;
    for (int power = plot.first(); power <= plot.last(); power++) {
      if (power % stride == 0) {
        int x = plot.x(power);
        String label = Sizes.abbreviate(1L << Math.min(power, Long.SIZE - 2));
        gc.drawString(label, x - gc.textExtent(label).x / 2, area.y + area.height + GAP / 2, true);
        gridLine(gc, x, area.y, x, area.y + area.height);
      }
    }
  }

  private void paintRates(GC gc, Plot plot) {
    int[] curve = new int[2 * points.size()];
    int[] band = new int[4 * points.size()];
    for (int i = 0; i < curve.length; i += 2) {
      Figures row = points.get(i / 2);
      int x = plot.x(power(row));
      curve[i] = x;
      curve[i + 1] = plot.y(row.rate().average());
      band[i] = x;
      band[i + 1] = plot.y(row.rate().max());
      band[band.length - 2 - i] = x;
      band[band.length - 1 - i] = plot.y(row.rate().min());
    }
    Color colour =
        PlatformUI.getWorkbench()
            .getThemeManager()
            .getCurrentTheme()
            .getColorRegistry()
            .get(LINE_COLOUR);
    gc.setAntialias(SWT.ON);
    gc.setForeground(colour);
    gc.setBackground(colour);
    gc.setAlpha(FAINT);
    gc.fillPolygon(band);
    gc.setAlpha(OPAQUE);
    gc.setLineWidth(2);
    gc.drawPolyline(curve);
    for (int i = 0; i < curve.length; i += 2) {
      gc.fillOval(curve[i] - 3, curve[i + 1] - 3, 6, 6);
    }
  }

  private static void gridLine(GC gc, int x1, int y1, int x2, int y2) {
    gc.setAlpha(FAINT);
    gc.drawLine(x1, y1, x2, y2);
    gc.setAlpha(OPAQUE);
  }

  private static double power(Figures row) {
    return Math.log(row.bytes()) / Math.log(2);
  }

  /** The next 1, 2 or 5 times a power of ten. */
  private static BigDecimal roundStep(double least) {
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double lead = least / decade;
    return new BigDecimal(
        decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10), new MathContext(1));
  }

  private static String times(BigDecimal step, int count) {
    return step.multiply(BigDecimal.valueOf(count)).stripTrailingZeros().toPlainString();
  }
}
