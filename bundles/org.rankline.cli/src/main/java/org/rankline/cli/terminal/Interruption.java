package org.rankline.cli.terminal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.rankline.core.Progress;

/** Turns Ctrl+C into a cancellation, and holds up the exit until the work has saved what it has. */
public final class Interruption implements Progress, AutoCloseable {
  private static final long PATIENCE_SECONDS = 15;

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private volatile boolean cancelled;

  private final Progress shown;
  private final long patienceSeconds;

  public Interruption(Terminal terminal) {
    this(terminal.progress(), PATIENCE_SECONDS);
  }

  public Interruption(Progress shown, long patienceSeconds) {
    this.shown = shown;
    this.patienceSeconds = patienceSeconds;
    Runtime.getRuntime().addShutdownHook(new Thread(this::cancelAndWait, "Rankline interruption"));
  }

  /** Runs a step that Ctrl+C waits for, since it has half-built files to remove. */
  public static <T> T during(Terminal terminal, String subject, Work<Progress, T> step)
      throws IOException {
    try (Interruption interruption = new Interruption(terminal)) {
      return step.on(interruption);
    } catch (CancellationException e) {
      throw new InterruptedIOException(subject + ": interrupted");
    }
  }

  private void cancelAndWait() {
    cancelled = true;
    closed.completeOnTimeout(null, patienceSeconds, TimeUnit.SECONDS).join();
  }

  @Override
  public void report(String phase, double fraction) {
    shown.report(phase, fraction);
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void close() {
    shown.report("", 0);
    closed.complete(null);
  }
}
