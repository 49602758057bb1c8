package org.rankline.bench;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.rankline.bench.Statistics.Spread;

/**
 * The figures of one message size.
 *
 * @param quartileRange the distance between the quartiles of the times, as a share of their median
 */
public record Point(long bytes, Figures time, Figures rate, OptionalDouble quartileRange) {
  /** A point of a printed table, which has no raw timings. */
  public Point(long bytes, Figures time, Figures rate) {
    this(bytes, time, rate, OptionalDouble.empty());
  }

  /** The figures of all ranks together. */
  static Point of(Row row) {
    return of(row.bytes(), row.slowest(), (double) row.seconds().length * row.bytesMoved());
  }

  /** The figures of one rank: its own times, and its share of the bytes. */
  static Point of(Row row, int pe) {
    return of(row.bytes(), row.seconds()[pe], row.bytesMoved());
  }

  private static Point of(long bytes, double[] seconds, double moved) {
    Statistics figures = Statistics.of(seconds, moved);
    double[] sorted = seconds.clone();
    Arrays.sort(sorted);
    double median = quantile(sorted, 0.5);
    // By nearest rank, so that the tail is a time that was measured.
    double p99 = sorted[(int) ((99L * sorted.length + 99) / 100) - 1];
    return new Point(
        bytes,
        figures(figures.time(), median * 1.0e6, p99 * 1.0e6),
        figures(figures.rate(), moved / median * 1.0e-6, moved / p99 * 1.0e-6),
        Figures.finite((quantile(sorted, 0.75) - quantile(sorted, 0.25)) / median));
  }

  private static Figures figures(Spread spread, double median, double p99) {
    return Figures.of(
        spread.average(), spread.deviation(), spread.min(), spread.max(), median, p99, 0);
  }

  private static double quantile(double[] sorted, double share) {
    double place = share * (sorted.length - 1);
    int below = (int) place;
    return sorted[below] + (place - below) * (sorted[(int) Math.ceil(place)] - sorted[below]);
  }
}
