package org.rankline.trace.ui.analysis;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.table.Table;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.ui.ExportFiles;
import org.rankline.trace.ui.TraceSession;

/** Saves a page's table, in a job. */
final class CsvExport {
  private static final String TITLE = "Export Analysis as CSV";

  private CsvExport() {}

  /** Asks for a file and writes it. */
  static void ask(Shell shell, TraceSession session, BiFunction<Query, Progress, Table> table) {
    Trace trace = session.trace();
    URI source = session.location();
    Path file = ExportFiles.ask(shell, TITLE, SWT.SAVE, source, ".csv");
    if (file == null) {
      return;
    }
    Job.create(
            TITLE,
            monitor -> {
              try (Query query = trace.query()) {
                ExportFiles.spare(source, file);
                table
                    .apply(
                        query,
                        new Progress() {
                          @Override
                          public boolean isCancelled() {
                            return monitor.isCanceled();
                          }
                        })
                    .save(file);
                return Status.OK_STATUS;
              } catch (CancellationException e) {
                return Status.CANCEL_STATUS;
              } catch (IOException e) {
                return Status.error(Failures.describe(e));
              }
            })
        .schedule();
  }
}
