package org.rankline.bench;

/**
 * The eight figures of a row, in microseconds and in Mbyte/s (10^6 bytes).
 *
 * <p>The last bit decides how a figure is rounded in the report, so the order of the operations
 * here is fixed: plain sums from index 0, and scaling by multiplication at the end.
 */
public record Statistics(Spread time, Spread rate) {
  /** How a quantity varied over the cases. The deviation is that of a population. */
  public record Spread(double deviation, double min, double average, double max) {}

  /** The figures for cases that each moved {@code bytes}. */
  static Statistics of(double[] seconds, double bytes) {
    double[] rates = new double[seconds.length];
    for (int c = 0; c < rates.length; c++) {
      rates[c] = bytes / seconds[c];
    }
    double meanTime = mean(seconds);
    return new Statistics(
        spread(seconds, meanTime, 1.0e6), spread(rates, bytes / meanTime, 1.0e-6));
  }

  private static Spread spread(double[] values, double average, double scale) {
    double mean = mean(values);
    double squares = 0;
    double min = values[0];
    double max = values[0];
    for (double value : values) {
      squares += (value - mean) * (value - mean);
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    double deviation = Math.sqrt(squares / values.length);
    return new Spread(deviation * scale, min * scale, average * scale, max * scale);
  }

  private static double mean(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum / values.length;
  }
}
