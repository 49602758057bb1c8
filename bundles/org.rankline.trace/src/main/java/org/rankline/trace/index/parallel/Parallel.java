package org.rankline.trace.index.parallel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/** Shares a query's work between cores. */
public final class Parallel {
  private Parallel() {}

  /** Runs the task for each number below the count, on all cores. */
  public static void forEach(int count, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    run(
        count,
        () -> {
          for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            task.accept(i);
          }
        });
  }

  /**
   * As {@link #forEach}, but tasks that run at once have distant numbers. Neighbours would write to
   * the same lines of the processor's cache.
   */
  public static void apart(int count, IntConsumer task) {
    int share = (count + Workers.COUNT - 1) / Workers.COUNT;
    forEach(
        share * Workers.COUNT,
        turn -> {
          int number = turn % Workers.COUNT * share + turn / Workers.COUNT;
          if (number < count) {
            task.accept(number);
          }
        });
  }

  /** Work that may fail to read or write. */
  public interface Task {
    void run() throws IOException;
  }

  /** The same with a number. */
  public interface NumberedTask {
    void run(int number) throws IOException;
  }

  /** As {@link #forEach}, for work that may fail to read or write. */
  public static void tasks(int count, NumberedTask task) throws IOException {
    try {
      forEach(
          count,
          number -> {
            try {
              task.run(number);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Runs the first task on this thread, and the second on another core if one is free. */
  public static void both(Task own, Task other) throws IOException {
    Thread caller = Thread.currentThread();
    AtomicBoolean taken = new AtomicBoolean();
    AtomicBoolean begun = new AtomicBoolean();
    try {
      run(
          2,
          () -> {
            try {
              if (Thread.currentThread() == caller && !begun.getAndSet(true)) {
                own.run();
              }
              if (!taken.getAndSet(true)) {
                other.run();
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Runs the task on up to {@code most} threads at once, this one among them. Unlike a parallel
   * stream it waits for all of them even if one fails, so that none reads an unmapped index.
   */
  public static void run(int most, Runnable task) {
    List<ForkJoinTask<?>> others = new ArrayList<>();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    for (int i = 1; i < Math.min(most, Workers.COUNT); i++) {
      others.add(ForkJoinTask.adapt(guarded).fork());
    }
    try {
      guarded.run();
    } finally {
      others.forEach(ForkJoinTask::quietlyJoin);
    }
    others.forEach(ForkJoinTask::join);
    if (failure.get() instanceof Error error) {
      throw error;
    }
    if (failure.get() instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
