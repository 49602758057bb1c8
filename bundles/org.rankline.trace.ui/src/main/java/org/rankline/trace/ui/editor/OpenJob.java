package org.rankline.trace.ui.editor;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.swt.widgets.Display;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.Trace;
import org.rankline.trace.index.Traces;

/** Opens a trace, indexing it if need be, and tells its editor on the UI thread. */
final class OpenJob extends Job {
  private static final int STEPS = 200;

  /** Hears of the job on the UI thread, unless it has been abandoned. */
  interface Observer {
    void advanced(String phase, double fraction);

    /** Takes over the trace; one that is not {@code complete} is the file's beginning. */
    void opened(Trace trace, boolean complete);

    void failed(String message);

    void cancelled();

    /** The file is read together with so many of other ranks. */
    void joined(int companions);

    /** A file that was read is no longer as it was. */
    void changed();
  }

  private final URI location;
  private final Trace damaged;
  private final Display display;
  private final Observer observer;
  private final boolean alone;
  private volatile boolean abandoned;
  private volatile FileWatch watch;

  /**
   * A job that first discards the index of {@code damaged}, unless that is null. Unless told to
   * read it {@code alone}, it reads a rank's temporary file with those of the other ranks.
   */
  OpenJob(
      String name, URI location, boolean alone, Trace damaged, Display display, Observer observer) {
    super("Opening " + name);
    this.location = location;
    this.alone = alone;
    this.damaged = damaged;
    this.display = display;
    this.observer = observer;
  }

  /** Cancels the job; the observer hears no more. */
  void abandon() {
    abandoned = true;
    cancel();
    if (watch != null) {
      watch.stop();
    }
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    monitor.beginTask(getName(), STEPS);
    try {
      if (damaged != null) {
        damaged.discard();
      }
      File file = EFS.getStore(location).toLocalFile(EFS.NONE, null);
      if (file == null) {
        throw new IOException(location + ": not a local file; copy it to this machine first");
      }
      Traces traces = new Traces(Formats.all(), System.getenv());
      List<Path> files = new ArrayList<>(List.of(file.toPath()));
      if (!alone) {
        files.addAll(traces.companions(file.toPath()));
      }
      watch = new FileWatch(files, () -> tell(observer::changed));
      hand(traces.open(files, progress(monitor), first -> hand(first, false)), true);
      if (files.size() > 1) {
        tell(() -> observer.joined(files.size() - 1));
      }
      tell(watch::schedule);
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | UncheckedIOException | CoreException e) {
      tell(() -> observer.failed(Failures.describe(e)));
    }
    return Status.OK_STATUS;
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

  private Progress progress(IProgressMonitor monitor) {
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

  private void hand(Trace trace, boolean complete) {
    if (display.isDisposed()) {
      trace.close();
      return;
    }
    display.asyncExec(
        () -> {
          if (abandoned) {
            close(trace);
          } else {
            observer.opened(trace, complete);
          }
        });
  }

  /** Closes a trace, or nothing for null, off the UI thread: that may delete files. */
  static void close(Trace trace) {
    if (trace != null) {
      Job.createSystem("Closing a trace", (ICoreRunnable) monitor -> trace.close()).schedule();
    }
  }

  private void tell(Runnable news) {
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
