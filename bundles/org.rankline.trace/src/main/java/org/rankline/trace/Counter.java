package org.rankline.trace;

import java.util.Objects;

/**
 * A quantity that changes over time, such as a process's resident memory.
 *
 * @param unit without a prefix, such as {@code B}, {@code %} or {@code 1/s}; may be empty
 */
public record Counter(String name, String unit) {
  /** Refuses null. */
  public Counter {
    Objects.requireNonNull(name, "a counter has no name");
    Objects.requireNonNull(unit, "a counter has no unit");
  }
}
