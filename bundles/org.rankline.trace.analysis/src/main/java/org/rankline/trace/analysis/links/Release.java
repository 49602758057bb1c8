package org.rankline.trace.analysis.links;

/**
 * Tells whether another rank's entry released a call that MPI does not oblige to wait for it. The
 * signs are that the call stood still for far longer than its data takes, and ended soon after.
 */
final class Release {
  /** Shorter stops may be the operating system's. */
  static final long SHORTEST = 1_000_000;

  /** Slower than any network that MPI runs on. */
  private static final double NANOS_PER_BYTE = 10;

  /** Soon is within one part in so many of the stop. */
  private static final int SOON = 4;

  private Release() {}

  /**
   * Whether the entry released the call.
   *
   * @param since from when the call lacked nothing else
   * @param bytes the most that it could have been moving
   */
  static boolean isEvident(long since, long entry, long leave, double bytes) {
    return entry - since >= SHORTEST + bytes * NANOS_PER_BYTE && isPrompt(since, entry, leave);
  }

  /** Whether the call ended soon after the entry. */
  static boolean isPrompt(long since, long entry, long leave) {
    return leave - entry <= (entry - since) / SOON;
  }
}
