package org.rankline.core;

import java.util.concurrent.CancellationException;

/** How long work reports its advance, and learns that it should stop. */
public interface Progress {
  /** Reports nowhere and never cancels. */
  Progress NONE = new Progress() {};

  /** Says what is being done and how much of it is done, from 0 to 1. */
  default void report(String phase, double fraction) {}

  /** Whether the work should stop. May be asked from any thread. */
  default boolean isCancelled() {
    return false;
  }

  /** The same reports, for work that must finish even after a cancellation. */
  default Progress uncancellable() {
    return new Progress() {
      @Override
      public void report(String phase, double fraction) {
        Progress.this.report(phase, fraction);
      }
    };
  }

  /** The same cancellation, for a step whose own reports would disturb those of the whole. */
  default Progress silent() {
    return new Progress() {
      @Override
      public boolean isCancelled() {
        return Progress.this.isCancelled();
      }
    };
  }

  /** Throws {@link CancellationException} if the work should stop. */
  default void checkCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }
}
