package org.rankline.trace.analysis.compare;

/**
 * What one trace has of one thing.
 *
 * @param value nanoseconds (exclusive, for a category), a ratio or a number
 * @param count how many calls or waits that is
 * @param inclusive a category's inclusive nanoseconds
 * @param atMost whether the value is only an upper bound
 */
public record Figure(double value, double count, double inclusive, boolean atMost) {
  static final Figure ZERO = of(0);

  static Figure of(double value) {
    return new Figure(value, 0, 0, false);
  }

  /** Both must be exact, or both bounds. */
  Figure plus(Figure other) {
    return new Figure(
        value + other.value, count + other.count, inclusive + other.inclusive, atMost);
  }

  Figure over(int ranks) {
    return new Figure(value / ranks, count / ranks, inclusive / ranks, atMost);
  }
}
