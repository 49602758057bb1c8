package org.rankline.trace.index;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;

/** Shares a query's work between cores. */
public final class Parallel {
  private Parallel() {}

  /**
   * Runs the task on up to {@code most} threads at once, this one among them. Unlike a parallel
   * stream it waits for all of them even if one fails, so that none reads an unmapped index.
   */
  public static void run(int most, Runnable task) {
    List<ForkJoinTask<?>> others = new ArrayList<>();
    AtomicReference<RuntimeException> failure = new AtomicReference<>();
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException e) {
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
    if (failure.get() != null) {
      throw failure.get();
    }
  }
}
