package org.rankline.trace.ui.comparison;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.ui.Installed;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;
import org.rankline.ui.MonitorProgress;

/** Analyses a file and an open trace. When it is done, it has a comparison or a failure. */
final class ComparisonJob extends Job {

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
    super("Comparing " + TraceFiles.name(session.location()) + " with " + TraceFiles.name(earlier));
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
    SubMonitor stages = SubMonitor.convert(monitor, getName(), known == null ? 3 : 1);
    try {
      Summary before = known != null ? known : read(stages);
      Summary after = Summary.of(TraceFiles.name(later), trace, root, next(stages));
      comparison = new Comparison(before, repair == null ? after : after.noting(repair.describe()));
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | UncheckedIOException | DamagedIndexException | OutOfMemoryError e) {
      failure = Failures.describe(e);
    }
    return Status.OK_STATUS;
  }

  private Summary read(SubMonitor stages) throws IOException {
    try (Trace opened = Installed.traces().open(TraceFiles.ofRun(earlier), next(stages), null)) {
      try {
        return Summary.of(TraceFiles.name(earlier), opened, root, next(stages));
      } catch (DamagedIndexException e) {
        opened.discard();
        throw e;
      }
    }
  }

  private Progress next(SubMonitor stages) {
    return new MonitorProgress(stages.newChild(1), getName());
  }
}
