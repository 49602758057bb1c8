package org.rankline.bench;

import java.util.Arrays;
import java.util.Optional;
import org.rankline.bench.Statistics.Spread;

/**
 * The figures of one message size.
 *
 * @param bytes 0 for an operation without a size, such as a barrier
 * @param quartiles known only from raw timings
 */
public record Point(long bytes, Figures time, Figures rate, Optional<Quartiles> quartiles) {
  /** The times between which the middle half of the cases lie, as shares of the typical time. */
  public record Quartiles(double lower, double upper) {}

  /** A point of a printed table, which has no raw timings. */
  public Point(long bytes, Figures time, Figures rate) {
    this(bytes, time, rate, Optional.empty());
  }

  /** The figures of all ranks together. */
  public static Point of(Row row) {
    return of(row.bytes(), row.slowest(), (double) row.seconds().length * row.bytesMoved());
  }

  /** The figures of one rank: its own times, and its share of the bytes. */
  static Point of(Row row, int pe) {
    return of(row.bytes(), row.seconds()[pe], row.bytesMoved());
  }

  /** The figures as OSU and IMB give them: a case takes the mean of the ranks' times. */
  static Point meanOfRanks(Row row) {
    int ranks = row.seconds().length;
    double[] means = new double[row.seconds()[0].length];
    for (double[] rank : row.seconds()) {
      Arrays.setAll(means, c -> means[c] + rank[c] / ranks);
    }
    return of(row.bytes(), means, (double) ranks * row.bytesMoved());
  }

  private static Point of(long bytes, double[] seconds, double moved) {
    Statistics figures = Statistics.of(seconds, moved);
    double[] sorted = seconds.clone();
    Arrays.sort(sorted);
    double median = quantile(sorted, 0.5);
    // By nearest rank, so that the tail is a time that was measured.
    double p99 = sorted[(int) ((99L * sorted.length + 99) / 100) - 1];
    Quartiles quartiles =
        new Quartiles(quantile(sorted, 0.25) / median, quantile(sorted, 0.75) / median);
    return new Point(
        bytes,
        figures(figures.time(), median * 1.0e6, p99 * 1.0e6),
        figures(figures.rate(), moved / median * 1.0e-6, moved / p99 * 1.0e-6),
        Optional.of(quartiles).filter(q -> Double.isFinite(q.upper())));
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
