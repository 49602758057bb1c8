package org.rankline.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.rankline.core.Progress;

/** Turns Ctrl+C into a cancellation, and holds up the exit until the work has saved what it has. */
final class Interruption implements Progress, AutoCloseable {
  private static final long PATIENCE_SECONDS = 15;

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private volatile boolean cancelled;

  private final long patienceSeconds;

  Interruption() {
    this(PATIENCE_SECONDS);
  }

  Interruption(long patienceSeconds) {
    this.patienceSeconds = patienceSeconds;
    Runtime.getRuntime().addShutdownHook(new Thread(this::cancelAndWait, "Rankline interruption"));
  }

  private void cancelAndWait() {
    cancelled = true;
    closed.completeOnTimeout(null, patienceSeconds, TimeUnit.SECONDS).join();
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void close() {
    closed.complete(null);
  }
}
