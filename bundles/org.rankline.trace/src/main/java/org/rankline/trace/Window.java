package org.rankline.trace;

import java.util.Objects;

/**
 * A window of one-sided communication.
 *
 * @param number alike in all members
 * @param name empty if it has none
 */
public record Window(long number, String name, long communicator) {
  /** Refuses null. */
  public Window {
    Objects.requireNonNull(name, "a window has no name");
  }
}
