package org.rankline.trace.analysis.messages;

/** What a matrix can show of its cells. */
public enum Metric {
  MESSAGES,
  BYTES,
  RATE;

  /** NaN for a rate that is not known, or that is of empty messages alone. */
  public double of(Flow flow) {
    return switch (this) {
      case MESSAGES -> flow.count();
      case BYTES -> flow.bytes();
      case RATE -> flow.timedBytes() == 0 ? Double.NaN : flow.rate().orElseThrow();
    };
  }

  /** Whether one flow deserves more attention than the other: it is heavier, or slower. */
  boolean outdoes(Flow one, Flow other) {
    double mine = of(one);
    double theirs = of(other);
    return this == RATE
        ? mine < theirs || Double.isNaN(theirs) && !Double.isNaN(mine)
        : mine > theirs;
  }
}
