package org.rankline.trace.ui.messages;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.index.DamagedIndexException;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.TraceSession;

/** Like an {@link Inquiry}, and of its family, but seen in the Progress view and cancellable. */
final class Counting {
  private static final int TICKS = 1000;

  private final String name;
  private final Widget owner;
  private final Display display;
  private final Inquiry repair;
  private final Consumer<String> failed;
  private Job current;

  /** A question to the index. */
  interface Work<T> {
    T run(Query query, Progress progress) throws IOException;
  }

  /** Work that ends with its owner; {@code failed} is told why there is no answer. */
  Counting(String name, Widget owner, Consumer<String> failed) {
    this.name = name;
    this.owner = owner;
    this.failed = failed;
    display = owner.getDisplay();
    repair = new Inquiry(name, owner);
    owner.addListener(SWT.Dispose, event -> cancel());
  }

  static Progress progress(IProgressMonitor monitor, String task) {
    monitor.beginTask(task, TICKS);
    return new Progress() {
      private int done;

      @Override
      public void report(String phase, double fraction) {
        int ticks = (int) (fraction * TICKS);
        if (ticks > done) {
          monitor.worked(ticks - done);
          done = ticks;
        }
      }

      @Override
      public boolean isCancelled() {
        return monitor.isCanceled();
      }
    };
  }

  /** Starts the work in place of any other, and hands its answer over on the UI thread. */
  <T> void start(TraceSession session, Work<T> work, Consumer<T> answer) {
    cancel();
    Trace trace = session.trace();
    current =
        new Job(name) {
          @Override
          protected IStatus run(IProgressMonitor monitor) {
            try (Query query = trace.query()) {
              T found = work.run(query, progress(monitor, name));
              deliver(this, () -> answer.accept(found));
            } catch (CancellationException e) {
              return Status.CANCEL_STATUS;
            } catch (IOException e) {
              deliver(this, () -> failed.accept(Failures.describe(e) + "."));
            } catch (DamagedIndexException e) {
              deliver(this, () -> report(session, e));
            }
            return Status.OK_STATUS;
          }

          @Override
          public boolean belongsTo(Object family) {
            return family == Inquiry.class;
          }
        };
    current.addJobChangeListener(
        new JobChangeAdapter() {
          @Override
          public void done(IJobChangeEvent event) {
            if (event.getResult().matches(IStatus.CANCEL)) {
              deliver(event.getJob(), () -> failed.accept("Counting was cancelled."));
            }
          }
        });
    current.schedule();
  }

  /** An inquiry that meets the damage has the index built again. */
  private void report(TraceSession session, DamagedIndexException damage) {
    repair.ask(
        session,
        (query, progress) -> {
          throw damage;
        },
        never -> {});
  }

  void cancel() {
    if (current != null) {
      current.cancel();
      current = null;
    }
  }

  private void deliver(Job from, Runnable delivery) {
    if (!display.isDisposed()) {
      display.asyncExec(
          () -> {
            if (!owner.isDisposed() && from == current) {
              delivery.run();
            }
          });
    }
  }
}
