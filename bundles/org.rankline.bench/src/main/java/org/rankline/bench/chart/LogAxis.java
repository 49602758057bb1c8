package org.rankline.bench.chart;

import java.util.ArrayList;
import java.util.List;

/** Maps the values from low to high, both above zero, to the pixels from start to end. */
record LogAxis(double low, double high, int start, int end) {
  private static final double[][] LEADS = {{1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9}, {1, 2, 5}, {1}};
  private static final double LEAST_GAP = Math.log10(9.0 / 8);

  int pixel(double value) {
    return start
        + (int) Math.round((end - start) * (Math.log10(value) - Math.log10(low)) / decades());
  }

  /** Round values that lie at least {@code gap} pixels apart. */
  List<Double> ticks(int gap) {
    double need = gap * decades() / Math.abs(end - start);
    double[] leads = LEADS[need <= LEAST_GAP ? 0 : need <= Math.log10(2) ? 1 : 2];
    int step = Math.max(1, (int) Math.ceil(need));
    List<Double> ticks = new ArrayList<>();
    int first = Math.floorDiv((int) Math.floor(Math.log10(low)), step) * step;
    for (int power = first; power <= Math.log10(high); power += step) {
      for (double lead : leads) {
        double tick = lead * Math.pow(10, power);
        if (tick >= low && tick <= high) {
          ticks.add(tick);
        }
      }
    }
    return ticks;
  }

  double decades() {
    return Math.log10(high) - Math.log10(low);
  }
}
