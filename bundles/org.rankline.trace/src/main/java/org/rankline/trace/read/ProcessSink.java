package org.rankline.trace.read;

/**
 * Takes one process from a {@link ProcessReader}, on that call's thread and until it returns.
 *
 * @noimplement Methods may be added.
 */
public interface ProcessSink {
  /**
   * The stream of one of the process's timelines, the same at each call. Give the records of
   * several threads interleaved by time: their order is taken as the order of posting, and a
   * request must begin before it ends.
   */
  ThreadStream stream(int timeline);

  /**
   * Reports how much of this process is read, from 0 to 1. Call it about every 64 kilobytes.
   *
   * @return false if no more of the process is wanted
   * @throws java.util.concurrent.CancellationException if the reading is cancelled or has failed
   */
  boolean advance(double fraction);

  /** As {@link TraceSink#warn}. Warnings are kept in the order of the processes' indexes. */
  void warn(String message);
}
