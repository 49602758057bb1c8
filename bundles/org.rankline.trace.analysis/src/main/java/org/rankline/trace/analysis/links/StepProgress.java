package org.rankline.trace.analysis.links;

import java.util.concurrent.atomic.AtomicLong;
import org.rankline.core.Progress;

/** A stretch of the progress bar, which any threads advance, and the one that made it reports. */
public final class StepProgress {
  private static final int STRIDE = 1 << 12;

  private final Progress progress;
  private final String phase;
  private final double from;
  private final double to;
  private final double perStep;
  private final AtomicLong done = new AtomicLong();
  private final Thread reporter = Thread.currentThread();

  /** Goes from one fraction to another in so many steps. */
  public StepProgress(Progress progress, String phase, double from, double to, long steps) {
    this.progress = progress;
    this.phase = phase;
    this.from = from;
    this.to = to;
    perStep = (to - from) / Math.max(1, steps);
  }

  /**
   * Takes the step of this number. Over all threads, each number below the count comes once.
   *
   * @throws java.util.concurrent.CancellationException if the progress says so
   */
  public void step(long number) {
    if ((number & STRIDE - 1) == 0) {
      advance();
    }
  }

  private void advance() {
    progress.checkCancelled();
    long before = done.getAndAdd(STRIDE);
    if (Thread.currentThread() == reporter) {
      progress.report(phase, Math.min(to, from + perStep * before));
    }
  }
}
