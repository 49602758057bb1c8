package org.rankline.trace.ui.measure;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.TimeRange;
import org.rankline.trace.index.DamagedIndexException;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.render.convert.ChromeTrace;
import org.rankline.trace.ui.ExportFiles;
import org.rankline.trace.ui.TraceSession;

/** Writes the selected range, or else the whole trace, as Chrome trace JSON. */
final class PerfettoExport extends Job {
  private static final int TICKS = 1000;

  private final Trace trace;
  private final TimeRange range;
  private final Path file;

  private PerfettoExport(Trace trace, TimeRange range, Path file) {
    super("Exporting " + file.getFileName());
    this.trace = trace;
    this.range = range;
    this.file = file;
    setUser(true);
  }

  static void ask(TraceSession session, Shell shell) {
    if (!session.isOpen()) {
      return;
    }
    TimeRange range = session.selectedRange();
    String title = "Export " + (range == null ? "Trace" : "Selected Range") + " for Perfetto";
    Path chosen = ExportFiles.ask(shell, title, SWT.SAVE, session.location(), ".json");
    if (chosen != null && session.isOpen()) {
      // The ending also keeps the export from replacing a trace.
      if (chosen.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
        new PerfettoExport(session.trace(), range == null ? TimeRange.ALL : range, chosen)
            .schedule();
      } else {
        MessageDialog.openError(shell, title, chosen + " must end in .json");
      }
    }
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    monitor.beginTask(getName(), TICKS);
    Progress progress =
        new Progress() {
          private int done;

          @Override
          public void report(String phase, double fraction) {
            int ticks = (int) (fraction * TICKS);
            monitor.worked(ticks - done);
            done = ticks;
          }

          @Override
          public boolean isCancelled() {
            return monitor.isCanceled();
          }
        };
    try (Query query = trace.query()) {
      AtomicFiles.write(file, out -> ChromeTrace.write(query, range, out, progress));
      return Status.OK_STATUS;
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | DamagedIndexException e) {
      return Status.error(Failures.describe(e), e);
    }
  }
}
