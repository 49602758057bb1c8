package org.rankline.trace.model;

/** The nanoseconds from {@code from} up to, and without, {@code to}. */
public record TimeRange(long from, long to) {
  /** Holds every time that a trace can have. */
  public static final TimeRange ALL = new TimeRange(-Limits.TIME - 1, Limits.TIME + 1);

  /** Checks the order of the ends. */
  public TimeRange {
    if (to < from) {
      throw new IllegalArgumentException("range ends at " + to + ", before its start " + from);
    }
  }

  public long length() {
    return to - from;
  }

  /**
   * Whether something from start to end has time in this range or, having no length, lies in it.
   */
  public boolean meets(long start, long end) {
    return start < to && (start >= from || end > from && from < to);
  }
}
