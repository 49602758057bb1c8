package org.rankline.trace.ui.messages;

import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/** A grid as a heat map with its axes and its scale. */
final class MatrixChart {
  private static final int LEFT = 66;
  private static final int TOP = 40;
  private static final int RIGHT = 108;
  private static final int BOTTOM = 6;
  private static final int LINE = 18;
  private static final int SMALLEST_BIN = 3;
  private static final int MOST_BINS = 256;
  private static final int LARGEST_BIN = 96;

  /** How much wider than high the map may be, to use a low view. */
  private static final int STRETCH = 3;

  private final Grid grid;
  private final int width;
  private final int height;

  MatrixChart(Grid grid, int fullWidth, int fullHeight) {
    this.grid = grid;
    int across = Math.max(1, Math.min(fullWidth - LEFT - RIGHT, grid.columns() * LARGEST_BIN));
    height = Math.max(1, Math.min(fullHeight - TOP - BOTTOM, across));
    width = Math.min(across, height * STRETCH);
  }

  /** How many bins a side a chart of this size can tell apart. */
  static int room(int fullWidth, int fullHeight) {
    int side = Math.min(fullWidth - LEFT - RIGHT, fullHeight - TOP - BOTTOM);
    return Math.max(8, Math.min(MOST_BINS, side / SMALLEST_BIN));
  }

  boolean holds(int x, int y) {
    return x >= LEFT && x < LEFT + width && y >= TOP && y < TOP + height;
  }

  int rowAt(int y) {
    return ((y - TOP + 1) * grid.rows() - 1) / height;
  }

  int columnAt(int x) {
    return ((x - LEFT + 1) * grid.columns() - 1) / width;
  }

  private int x(int column) {
    return LEFT + column * width / grid.columns();
  }

  private int y(int row) {
    return TOP + row * height / grid.rows();
  }

  void draw(Surface surface, Metric metric, Theme theme) {
    surface.text(title(metric), 8, 10, theme.text());
    ColorScale scale = new ColorScale(grid, metric, theme);
    int gap = height / grid.rows() >= 8 ? 1 : 0;
    surface.fill(LEFT - 1, TOP - 1, width + 2 - gap, height + 2 - gap, theme.grid());
    for (int row = 0; row < grid.rows(); row++) {
      int high = y(row + 1) - y(row) - gap;
      if (gap == 0) {
        surface.fill(LEFT, y(row), width, high, theme.background());
      }
      for (int column = 0; column < grid.columns(); column++) {
        Grid.Bin bin = grid.bin(row, column);
        int wide = x(column + 1) - x(column) - gap;
        if (bin != null) {
          double value = metric.of(bin.leader(metric).flow());
          surface.fill(x(column), y(row), wide, high, scale.color(value));
        } else if (gap > 0) {
          surface.fill(x(column), y(row), wide, high, theme.background());
        }
      }
    }
    drawAxes(surface, theme);
    if (!scale.isEmpty()) {
      drawScale(surface, scale, metric, theme);
    }
  }

  private String title(Metric metric) {
    String what =
        switch (metric) {
          case MESSAGES -> "Messages";
          case BYTES -> "Bytes";
          case RATE -> "Rate";
        };
    int each = grid.ranksPerBin();
    return each == 1
        ? what + " from sender (row) to receiver (column)"
        : what + " of the " + leader(metric) + " pair in each " + each + " × " + each + " ranks";
  }

  /** What sets a bin's leading pair apart. */
  static String leader(Metric metric) {
    return metric == Metric.RATE ? "slowest" : "heaviest";
  }

  private void drawAxes(Surface surface, Theme theme) {
    surface.text("from \\ to", 4, TOP - 11, theme.faint());
    for (int row = 0; row < grid.rows(); row += step(grid.rows(), height, LINE)) {
      String label = Integer.toString(grid.traffic().rank(grid.sender(row)));
      int middle = Math.max(TOP + 5, (y(row) + y(row + 1)) / 2);
      if (middle <= TOP + height - 2) {
        surface.text(label, LEFT - 6 - surface.width(label), middle, theme.faint());
      }
    }
    int widest = surface.width(grid.traffic().rank(grid.traffic().rankCount() - 1) + "0");
    for (int column = 0; column < grid.columns(); column += step(grid.columns(), width, widest)) {
      String label = Integer.toString(grid.traffic().rank(grid.receiver(column)));
      int left = (x(column) + x(column + 1) - surface.width(label)) / 2;
      surface.text(label, Math.max(LEFT + 4, left), TOP - 11, theme.faint());
    }
  }

  /** Every how many bins there is room for a label. */
  private static int step(int bins, int pixels, int need) {
    int step = 1;
    while (step < bins && step * pixels / bins < need + 4) {
      step *= 2;
    }
    return step;
  }

  private void drawScale(Surface surface, ColorScale scale, Metric metric, Theme theme) {
    int left = LEFT + width + 12;
    int high = scale.isFlat() ? LINE : Math.max(2, height);
    for (int y = 0; y < high; y++) {
      surface.fill(left, TOP + y, 12, 1, scale.color(scale.value(1 - y / (high - 1.0))));
    }
    String above = "";
    for (double share : high < 4 * LINE ? new double[] {1, 0} : new double[] {1, 0, 0.5}) {
      // A count halfway up is seldom whole, and its label would claim that it is.
      boolean coarse = metric == Metric.MESSAGES && scale.value(1) - scale.value(0) < 10;
      String label = Amounts.of(metric, scale.value(share));
      if (share == 1 || !scale.isFlat() && (share == 0 || !coarse && !label.equals(above))) {
        surface.text(label, left + 17, TOP + 8 + (int) ((1 - share) * (high - 16)), theme.faint());
      }
      above = label;
    }
    if (scale.isLogarithmic()) {
      surface.text("log scale", left + 17, TOP - 11, theme.faint());
    }
  }

  /** Frames the bins of these indexes of the matrix, as far as the grid has them. */
  void frame(Surface surface, int[] senders, int[] receivers, int color, Theme theme) {
    int top = Math.max(0, grid.rowOf(senders[0]));
    int bottom = Math.min(grid.rows(), grid.rowOf(senders[1]) + 1);
    int left = Math.max(0, grid.columnOf(receivers[0]));
    int right = Math.min(grid.columns(), grid.columnOf(receivers[1]) + 1);
    for (int out = 0; out < 3 && top < bottom && left < right; out++) {
      int x = x(left) - 1 - out;
      int y = y(top) - 1 - out;
      int wide = x(right) - x + out;
      int high = y(bottom) - y + out;
      surface.frame(x, y, wide, high, out == 0 ? theme.background() : color);
    }
  }
}
