package org.rankline.bench.scan;

import java.util.Arrays;

/** Order statistics of arrays that are not empty. */
final class Medians {
  private Medians() {}

  static double of(double[] values) {
    double[] sorted = sorted(values);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** Of two middle values the smaller, so that half of the values may be far too large. */
  static double lower(double[] values) {
    return sorted(values)[(values.length - 1) / 2];
  }

  static double least(double[] values) {
    return Arrays.stream(values).min().orElseThrow();
  }

  private static double[] sorted(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted;
  }
}
