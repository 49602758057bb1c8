package org.rankline.trace.ui;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;

/**
 * Asks a trace one kind of question off the UI thread. Only the newest waiting question is asked,
 * and a slow one gives way to it; a quick one is still answered, so that a drag keeps moving.
 */
public final class Inquiry {
  private static final long PATIENCE_NANOS = 80_000_000;

  private final UiThread ui;
  private final Job job;
  private final AtomicReference<Request<?>> waiting = new AtomicReference<>();

  /** Counts the calls of {@link #forget}; an answer from before one is dropped. */
  private volatile int round;

  private record Request<T>(
      TraceSession session,
      Trace trace,
      int round,
      BiFunction<Query, Progress, T> question,
      Consumer<T> answer) {}

  /** An inquiry that ends with its owner. Its jobs are of the family {@code Inquiry.class}. */
  public Inquiry(String name, Widget owner) {
    ui = new UiThread(owner);
    job =
        new Job(name) {
          @Override
          protected IStatus run(IProgressMonitor monitor) {
            Request<?> request = waiting.getAndSet(null);
            try {
              if (request != null) {
                answer(request, monitor);
              }
            } catch (OutOfMemoryError e) {
              return Status.error(Failures.describe(e));
            }
            return Status.OK_STATUS;
          }

          @Override
          public boolean belongsTo(Object family) {
            return family == Inquiry.class;
          }
        };
    job.setSystem(true);
    job.setPriority(Job.INTERACTIVE);
    owner.addListener(SWT.Dispose, event -> forget());
  }

  /**
   * Asks the session's trace, and hands the answer over on the UI thread if that trace is still
   * shown.
   */
  public <T> void ask(
      TraceSession session, BiFunction<Query, Progress, T> question, Consumer<T> answer) {
    if (session.isOpen()) {
      waiting.set(new Request<>(session, session.trace(), round, question, answer));
      job.schedule();
    }
  }

  /** Drops all that was asked so far. */
  public void forget() {
    round++;
    waiting.set(null);
  }

  private <T> void answer(Request<T> request, IProgressMonitor monitor) {
    long start = System.nanoTime();
    Progress progress =
        new Progress() {
          @Override
          public boolean isCancelled() {
            return monitor.isCanceled()
                || request.round != round
                || waiting.get() != null && System.nanoTime() - start > PATIENCE_NANOS;
          }
        };
    try (Query query = request.trace.query()) {
      T answer = request.question.apply(query, progress);
      deliver(request, () -> request.answer.accept(answer));
    } catch (DamagedIndexException e) {
      deliver(request, () -> request.session.indexDamaged(request.trace));
    } catch (CancellationException e) {
      // Not passed on: a cancelled job would lose its next run, and with it the newest request.
    }
  }

  private void deliver(Request<?> request, Runnable delivery) {
    ui.tell(
        () -> {
          if (request.round == round && request.session.trace() == request.trace) {
            delivery.run();
          }
        });
  }
}
