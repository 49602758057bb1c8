package org.rankline.trace.ui.editor;

import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.swt.widgets.Display;
import org.rankline.core.Progress;
import org.rankline.trace.index.Trace;

/** Makes a trace for an editor, and tells it on the UI thread how that is going. */
abstract class TraceJob extends Job {
  private static final int STEPS = 200;

  /** Hears of the job on the UI thread, unless it has been abandoned. */
  interface Observer {
    void advanced(String phase, double fraction);

    void failed(String message);

    void cancelled();
  }

  private final Display display;
  private final Observer observer;
  private volatile boolean abandoned;

  TraceJob(String name, Display display, Observer observer) {
    super(name);
    this.display = display;
    this.observer = observer;
  }

  /** Cancels the job; the observer hears no more. */
  void abandon() {
    abandoned = true;
    cancel();
  }

  /** Starts the job. The observer also hears if it breaks, or is cancelled before it ran. */
  void start() {
    addJobChangeListener(
        new JobChangeAdapter() {
          @Override
          public void done(IJobChangeEvent event) {
            IStatus result = event.getResult();
            if (result.matches(IStatus.CANCEL)) {
              tell(observer::cancelled);
            } else if (!result.isOK()) {
              tell(() -> observer.failed(result.getMessage()));
            }
          }
        });
    schedule();
  }

  /** Begins the task, and returns where to report its advance. */
  Progress begin(IProgressMonitor monitor) {
    monitor.beginTask(getName(), STEPS);
    return new Progress() {
      private int done;

      @Override
      public synchronized void report(String phase, double fraction) {
        int steps = (int) (fraction * STEPS);
        if (steps > done) {
          monitor.subTask(phase);
          monitor.worked(steps - done);
          done = steps;
          tell(() -> observer.advanced(phase, fraction));
        }
      }

      @Override
      public boolean isCancelled() {
        return monitor.isCanceled();
      }
    };
  }

  /** Runs the taker, which takes over the trace, or else closes that. */
  void hand(Trace trace, Runnable taker) {
    if (display.isDisposed()) {
      trace.close();
      return;
    }
    display.asyncExec(
        () -> {
          if (abandoned) {
            close(trace);
          } else {
            taker.run();
          }
        });
  }

  /** Closes a trace, or nothing for null, off the UI thread: that may delete files. */
  static void close(Trace trace) {
    if (trace != null) {
      Job.createSystem("Closing a trace", (ICoreRunnable) monitor -> trace.close()).schedule();
    }
  }

  void tell(Runnable news) {
    if (!display.isDisposed()) {
      display.asyncExec(
          () -> {
            if (!abandoned) {
              news.run();
            }
          });
    }
  }
}
