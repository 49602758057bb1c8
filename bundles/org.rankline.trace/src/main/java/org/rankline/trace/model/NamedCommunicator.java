package org.rankline.trace.model;

/** A communicator's number in its trace, and the name under which the user sees it. */
public record NamedCommunicator(long number, String name) {
  /** Stands for every communicator. */
  public static final NamedCommunicator ALL = new NamedCommunicator(-1, "All communicators");

  public boolean isAll() {
    return number < 0;
  }

  /** Whether it is, or stands for, the communicator of this number. */
  public boolean covers(long other) {
    return isAll() || number == other;
  }
}
