package org.rankline.trace.model;

/**
 * What one category amounts to, in nanoseconds, with its drawables clipped to the range asked for.
 *
 * @param total the sum of their lengths
 * @param inclusive the time in which at least one was open, so recursion counts once; for arrows,
 *     the total
 * @param exclusive the time in which one was the open state that began last
 */
public record Tally(
    int category,
    long count,
    long total,
    long inclusive,
    long exclusive,
    long shortest,
    long longest) {
  /** The tally of a category with no drawables. */
  public static Tally empty(int category) {
    return new Tally(category, 0, 0, 0, 0, 0, 0);
  }

  public long mean() {
    return count == 0 ? 0 : total / count;
  }
}
