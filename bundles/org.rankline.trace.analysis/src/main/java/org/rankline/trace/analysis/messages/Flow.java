package org.rankline.trace.analysis.messages;

import java.util.OptionalDouble;

/**
 * Some messages, summed up. A message is <em>timed</em> if it was received after it was sent; the
 * others add to the count and the bytes only.
 *
 * @param nanos the sum of the timed messages' durations, which a long may not hold
 * @param shortest in nanoseconds; 0 if none is timed
 * @param longest in nanoseconds; 0 if none is timed
 */
public record Flow(
    long count,
    long bytes,
    long timed,
    long timedBytes,
    double nanos,
    long shortest,
    long longest) {
  /** No message. */
  public static final Flow NONE = new Flow(0, 0, 0, 0, 0, 0, 0);

  /** The mean duration in nanoseconds; empty if no message is timed. */
  public OptionalDouble mean() {
    return timed == 0 ? OptionalDouble.empty() : OptionalDouble.of(nanos / timed);
  }

  /** Bytes a second: the timed messages' bytes over their durations. Empty if there are none. */
  public OptionalDouble rate() {
    return timed == 0 ? OptionalDouble.empty() : OptionalDouble.of(timedBytes * 1e9 / nanos);
  }
}
