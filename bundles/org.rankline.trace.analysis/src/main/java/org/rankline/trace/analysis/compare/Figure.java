package org.rankline.trace.analysis.compare;

import org.rankline.trace.CodePlace;

/**
 * What one trace has of one thing.
 *
 * @param value nanoseconds (exclusive, for a category), a ratio or a number
 * @param count how many calls or waits that is
 * @param inclusive a category's inclusive nanoseconds
 * @param atMost whether the value is only an upper bound
 * @param margin how far sampling may have missed the value, with 95% confidence
 * @param place the line that has most of it, or null
 */
public record Figure(
    double value, double count, double inclusive, boolean atMost, double margin, CodePlace place) {
  static final Figure ZERO = of(0);

  /** One that is not sampled, and has no place. */
  public Figure(double value, double count, double inclusive, boolean atMost) {
    this(value, count, inclusive, atMost, 0, null);
  }

  static Figure of(double value) {
    return new Figure(value, 0, 0, false);
  }

  /** A bound if either is one. It keeps this one's place. */
  Figure plus(Figure other) {
    return new Figure(
        value + other.value,
        count + other.count,
        inclusive + other.inclusive,
        atMost || other.atMost,
        Math.hypot(margin, other.margin),
        place);
  }

  Figure at(CodePlace other) {
    return new Figure(value, count, inclusive, atMost, margin, other);
  }

  Figure over(int ranks) {
    return new Figure(
        value / ranks, count / ranks, inclusive / ranks, atMost, margin / ranks, place);
  }
}
