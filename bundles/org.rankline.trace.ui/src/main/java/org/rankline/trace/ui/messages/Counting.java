package org.rankline.trace.ui.messages;

import java.io.IOException;
import java.util.concurrent.CancellationException;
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
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.JobEnds;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.UiThread;
import org.rankline.ui.MonitorProgress;

/** Like an {@link Inquiry}, and of its family, but seen in the Progress view and cancellable. */
final class Counting {

  private final String name;
  private final UiThread ui;
  private final Consumer<String> failed;
  private Job current;

  /** A question to the index. */
  interface Work<T> {
    T run(Query query, Progress progress) throws IOException;
  }

  /** Work that ends with its owner; {@code failed} is told why there is no answer. */
  Counting(String name, Widget owner, Consumer<String> failed) {
    this.name = name;

    this.failed = failed;
    ui = new UiThread(owner);
    owner.addListener(SWT.Dispose, event -> cancel());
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
              T found = work.run(query, new MonitorProgress(monitor, name));
              deliver(this, () -> answer.accept(found));
            } catch (CancellationException e) {
              return Status.CANCEL_STATUS;
            } catch (IOException | OutOfMemoryError e) {
              deliver(this, () -> failed.accept(Failures.describe(e) + "."));
            } catch (DamagedIndexException e) {
              deliver(this, () -> session.indexDamaged(trace));
            }
            return Status.OK_STATUS;
          }

          @Override
          public boolean belongsTo(Object family) {
            return family == Inquiry.class;
          }
        };
    Job started = current;
    Consumer<String> fail = why -> deliver(started, () -> failed.accept(why));
    JobEnds.watch(started, () -> fail.accept("Counting was cancelled."), fail);
    started.schedule();
  }

  void cancel() {
    if (current != null) {
      current.cancel();
      current = null;
    }
  }

  private void deliver(Job from, Runnable delivery) {
    ui.tell(
        () -> {
          if (from == current) {
            delivery.run();
          }
        });
  }
}
