package org.rankline.bench;

import java.util.OptionalDouble;

/**
 * What is known of a time (microseconds) or a rate (Mbyte/s) at one size. What the source does not
 * hold, or holds as no finite number, is empty.
 *
 * @param p99 of a time, the 99th percentile; of a rate, the rate at that time, so the slow tail
 * @param rounding how far a printed mean may be from the true one; 0 for raw timings
 */
public record Figures(
    OptionalDouble mean,
    OptionalDouble deviation,
    OptionalDouble min,
    OptionalDouble max,
    OptionalDouble median,
    OptionalDouble p99,
    double rounding) {

  /** Nothing is known. */
  public static final Figures ABSENT =
      of(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, 0);

  /** Figures from plain numbers, of which those that are not finite are absent. */
  public static Figures of(
      double mean,
      double deviation,
      double min,
      double max,
      double median,
      double p99,
      double rounding) {
    return new Figures(
        finite(mean),
        finite(deviation),
        finite(min),
        finite(max),
        finite(median),
        finite(p99),
        rounding);
  }

  /** The median or else the mean; NaN if it is absent. */
  public double typical(boolean useMedian) {
    return (useMedian ? median : mean).orElse(Double.NaN);
  }

  /** The same in another unit. */
  public Figures times(double factor) {
    return of(
        mean.orElse(Double.NaN) * factor,
        deviation.orElse(Double.NaN) * factor,
        min.orElse(Double.NaN) * factor,
        max.orElse(Double.NaN) * factor,
        median.orElse(Double.NaN) * factor,
        p99.orElse(Double.NaN) * factor,
        rounding * factor);
  }

  private static OptionalDouble finite(double value) {
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
