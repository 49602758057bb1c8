package org.rankline.trace.index.parallel;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The threads of one index build. Their failures surface in the thread that waits for them. */
public final class Workers implements AutoCloseable {
  public static final int COUNT = Math.min(8, Runtime.getRuntime().availableProcessors());

  private final ExecutorService pool =
      Executors.newFixedThreadPool(COUNT, task -> new Thread(task, "Rankline indexer"));

  public <T> Future<T> start(Callable<T> task) {
    return pool.submit(task);
  }

  public static <T> T await(Future<T> task) throws IOException {
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw rethrown(Objects.requireNonNull(e.getCause()));
    }
  }

  /** Throws another thread's unchecked failure on this one, and returns an I/O failure. */
  public static IOException rethrown(Throwable failure) {
    if (failure instanceof IOException cause) {
      return cause;
    }
    if (failure instanceof RuntimeException cause) {
      throw cause;
    }
    throw (Error) failure;
  }

  /** Stops the threads and waits for them, come what may: what they read is unmapped next. */
  public void stop() {
    pool.shutdownNow();
    boolean interrupted = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    stop();
  }
}
