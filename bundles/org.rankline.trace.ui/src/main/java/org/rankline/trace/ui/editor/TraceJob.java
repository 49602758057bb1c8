package org.rankline.trace.ui.editor;

import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Display;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.ui.JobEnds;
import org.rankline.ui.MonitorProgress;

/** Makes a trace for an editor, and tells it on the UI thread how that is going. */
abstract class TraceJob extends Job {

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
    JobEnds.watch(this, () -> tell(observer::cancelled), why -> tell(() -> observer.failed(why)));
    schedule();
  }

  /** Begins the task, and returns where to report its advance. */
  Progress begin(IProgressMonitor monitor) {
    return new MonitorProgress(monitor, getName()) {
      @Override
      protected void advanced(String phase, double fraction) {
        tell(() -> observer.advanced(phase, fraction));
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
