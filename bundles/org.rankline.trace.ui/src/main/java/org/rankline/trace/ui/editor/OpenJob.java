package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.swt.widgets.Display;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.ui.Installed;
import org.rankline.trace.ui.TraceFiles;

/** Opens a trace, indexing it if need be, and tells its editor on the UI thread. */
final class OpenJob extends TraceJob {
  /** Hears of the job on the UI thread, unless it has been abandoned. */
  interface Observer extends TraceJob.Observer {
    /** Takes over the trace; one that is not {@code complete} is the file's beginning. */
    void opened(Trace trace, boolean complete);

    /** The file is read together with so many of other ranks. */
    void joined(int companions);

    /** A file that was read is no longer as it was. */
    void changed();
  }

  private final URI location;
  private final Trace damaged;
  private final Observer observer;
  private final boolean alone;
  private volatile FileWatch watch;

  /**
   * A job that first discards the index of {@code damaged}, unless that is null. Unless told to
   * read it {@code alone}, it reads a rank's temporary file with those of the other ranks.
   */
  OpenJob(
      String name, URI location, boolean alone, Trace damaged, Display display, Observer observer) {
    super("Opening " + name, display, observer);
    this.location = location;
    this.alone = alone;
    this.damaged = damaged;
    this.observer = observer;
  }

  @Override
  void abandon() {
    super.abandon();
    if (watch != null) {
      watch.stop();
    }
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    Progress progress = begin(monitor);
    try {
      if (damaged != null) {
        damaged.discard();
      }
      List<Path> files = alone ? List.of(TraceFiles.file(location)) : TraceFiles.ofRun(location);
      watch = new FileWatch(files, () -> tell(observer::changed));
      hand(Installed.traces().open(files, progress, first -> hand(first, false)), true);
      if (files.size() > 1) {
        tell(() -> observer.joined(files.size() - 1));
      }
      tell(watch::schedule);
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
      tell(() -> observer.failed(Failures.describe(e)));
    }
    return Status.OK_STATUS;
  }

  private void hand(Trace trace, boolean complete) {
    hand(trace, () -> observer.opened(trace, complete));
  }
}
