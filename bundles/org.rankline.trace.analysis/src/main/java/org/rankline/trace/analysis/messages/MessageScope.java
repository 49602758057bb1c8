package org.rankline.trace.analysis.messages;

import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.TimeRange;

/** The messages that were sent, and the collective calls that began, in a range. */
public record MessageScope(TimeRange range, NamedCommunicator communicator) {
  public static final MessageScope WHOLE = of(TimeRange.ALL);

  /** On every communicator. */
  public static MessageScope of(TimeRange range) {
    return new MessageScope(range, NamedCommunicator.ALL);
  }

  /** Whether something that began at this time counts, so that adjacent ranges add up. */
  boolean holds(long time) {
    return time >= range.from() && time < range.to();
  }
}
