package org.rankline.trace.ui.comparison;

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
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.index.DamagedIndexException;
import org.rankline.trace.index.Trace;
import org.rankline.trace.index.Traces;
import org.rankline.trace.ui.Installed;
import org.rankline.trace.ui.TraceSession;

/** Analyses a file and an open trace. When it is done, it has a comparison or a failure. */
final class ComparisonJob extends Job {
  private static final int STEPS = 100;

  private final URI earlier;
  private final Summary known;
  private final URI later;
  private final Trace trace;
  private final Repair repair;
  private final int root;
  private volatile Comparison comparison;
  private volatile String failure;

  /** A job that reads the earlier trace only if its summary, {@code known}, is null. */
  ComparisonJob(URI earlier, Summary known, TraceSession session, int root) {
    super("Comparing " + name(session.location()) + " with " + name(earlier));
    this.earlier = earlier;
    this.known = known;
    this.root = root;
    later = session.location();
    trace = session.trace();
    repair = session.repair();
  }

  /** Null unless it ended well. */
  Comparison comparison() {
    return comparison;
  }

  /** Null unless a trace could not be read. */
  String failure() {
    return failure;
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    monitor.beginTask(getName(), (known == null ? 3 : 1) * STEPS);
    try {
      Summary before = known != null ? known : read(monitor);
      Summary after = Summary.of(name(later), trace, root, stage(monitor));
      comparison = new Comparison(before, repair == null ? after : after.noting(repair.describe()));
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | UncheckedIOException | CoreException | DamagedIndexException e) {
      failure = Failures.describe(e);
    }
    return Status.OK_STATUS;
  }

  private Summary read(IProgressMonitor monitor) throws IOException, CoreException {
    File file = EFS.getStore(earlier).toLocalFile(EFS.NONE, null);
    if (file == null) {
      throw new IOException(earlier + ": not a local file; copy it to this machine first");
    }
    Traces traces = Installed.traces();
    List<Path> files = new ArrayList<>(traces.companions(file.toPath()));
    files.add(0, file.toPath());
    try (Trace opened = traces.open(files, stage(monitor), null)) {
      try {
        return Summary.of(name(earlier), opened, root, stage(monitor));
      } catch (DamagedIndexException e) {
        opened.discard();
        throw e;
      }
    }
  }

  static String name(URI location) {
    return new File(location.getPath()).getName();
  }

  /** The progress of one of the job's equal parts. */
  private static Progress stage(IProgressMonitor monitor) {
    return new Progress() {
      private int done;

      @Override
      public boolean isCancelled() {
        return monitor.isCanceled();
      }

      @Override
      public synchronized void report(String phase, double fraction) {
        int more = Math.max(0, (int) (fraction * STEPS) - done);
        done += more;
        if (more > 0) {
          monitor.subTask(phase);
          monitor.worked(more);
        }
      }
    };
  }
}
