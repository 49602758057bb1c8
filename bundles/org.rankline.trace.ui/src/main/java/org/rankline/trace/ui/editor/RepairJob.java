package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.swt.widgets.Display;
import org.rankline.core.Failures;
import org.rankline.trace.analysis.clock.RepairedTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.store.DamagedIndexException;

/** Repairs a trace's clocks, and tells its editor on the UI thread. */
final class RepairJob extends TraceJob {
  /** Hears of the job on the UI thread, unless it has been abandoned. */
  interface Observer extends TraceJob.Observer {
    /** Takes over the trace. */
    void repaired(RepairedTrace repaired);

    /** The recorded trace's index has to be built again. */
    void damaged();
  }

  private final Trace recorded;
  private final Observer observer;

  RepairJob(String name, Trace recorded, Display display, Observer observer) {
    super("Repairing the clocks of " + name, display, observer);
    this.recorded = recorded;
    this.observer = observer;
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    try {
      RepairedTrace repaired = RepairedTrace.of(recorded, begin(monitor));
      hand(repaired.trace(), () -> observer.repaired(repaired));
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (DamagedIndexException e) {
      tell(observer::damaged);
    } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
      tell(() -> observer.failed(Failures.describe(e)));
    }
    return Status.OK_STATUS;
  }
}
