package org.rankline.trace.ui.messages;

import java.util.DoubleSummaryStatistics;
import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Theme;

/**
 * Colours for the values of a grid. Lightness alone orders them, and the heaviest or slowest
 * differs most from the background, so they read with any colour vision and in grey.
 */
final class ColorScale {
  private static final int[] ON_LIGHT = {0xf0d264, 0x7cc47f, 0x2a9d9a, 0x2b5f9e, 0x23175c};
  private static final int[] ON_DARK = {0x454596, 0x2f74ad, 0x2aa5a0, 0x86cf7f, 0xffee70};
  private static final int LOGARITHMIC_FROM = 20;

  private final int[] stops;
  private final int unknown;
  private final boolean lowStandsOut;
  private final double least;
  private final double most;
  private final double leastAboveZero;

  ColorScale(Grid grid, Metric metric, Theme theme) {
    stops = theme.equals(Theme.DARK) ? ON_DARK : ON_LIGHT;
    unknown = Colors.mix(theme.background(), theme.faint(), 110);
    lowStandsOut = metric == Metric.RATE;
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    double smallest = Double.POSITIVE_INFINITY;
    for (int row = 0; row < grid.rows(); row++) {
      for (int column = 0; column < grid.columns(); column++) {
        Grid.Bin bin = grid.bin(row, column);
        double value = bin == null ? Double.NaN : metric.of(bin.leader(metric).flow());
        if (!Double.isNaN(value)) {
          values.accept(value);
          smallest = value > 0 ? Math.min(smallest, value) : smallest;
        }
      }
    }
    least = values.getMin();
    most = values.getMax();
    leastAboveZero = smallest;
  }

  boolean isEmpty() {
    return least > most;
  }

  boolean isFlat() {
    return least == most;
  }

  boolean isLogarithmic() {
    return most >= LOGARITHMIC_FROM * leastAboveZero;
  }

  /** The value so far up the scale, from 0 to 1. */
  double value(double share) {
    return share > 0 && isLogarithmic()
        ? leastAboveZero * Math.pow(most / leastAboveZero, share)
        : least + share * (most - least);
  }

  int color(double value) {
    if (Double.isNaN(value)) {
      return unknown;
    }
    double share = isFlat() ? 0.5 : share(value);
    double place = (lowStandsOut ? 1 - share : share) * (stops.length - 1);
    int below = Math.min(stops.length - 2, (int) place);
    return Colors.mix(stops[below], stops[below + 1], (int) ((place - below) * 256));
  }

  private double share(double value) {
    return isLogarithmic()
        ? Math.max(0, Math.log(value / leastAboveZero) / Math.log(most / leastAboveZero))
        : (value - least) / (most - least);
  }
}
