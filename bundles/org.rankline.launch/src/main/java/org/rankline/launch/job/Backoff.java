package org.rankline.launch.job;

import java.io.InterruptedIOException;
import java.util.function.BooleanSupplier;

/** A question that is asked less and less often while its answer stays the same. */
final class Backoff {
  private final long shortest;
  private final long longest;
  private long interval;
  private long due = now();

  Backoff(long shortestMillis, long longestMillis) {
    shortest = shortestMillis;
    longest = longestMillis;
    interval = shortest;
  }

  static long now() {
    return System.nanoTime() / 1_000_000;
  }

  boolean isDue() {
    return now() >= due;
  }

  /** Notes that the question has just been asked. */
  void asked() {
    due = now() + interval;
    interval = Math.min(longest, interval * 3 / 2);
  }

  /** The answer has changed: keep to a moderate pace. */
  void ease() {
    interval = Math.min(interval, shortest * 8);
  }

  /** Something has happened: ask now, and often again. */
  void reset() {
    interval = shortest;
    due = now();
  }

  /** Sleeps until the question is due, or there is a reason to wake. */
  void await(BooleanSupplier wake) throws InterruptedIOException {
    try {
      while (!isDue() && !wake.getAsBoolean()) {
        Thread.sleep(25);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for the job");
    }
  }
}
