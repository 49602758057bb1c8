package org.rankline.trace.ui.messages;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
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
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.Traffic;
import org.rankline.trace.analysis.messages.TrafficCsv;
import org.rankline.trace.index.DamagedIndexException;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.ui.ExportFiles;
import org.rankline.trace.ui.TraceSession;

/** Writes the matrix or the size classes as CSV. */
final class MessagesExport extends Job {
  private static final String TITLE = "Export Messages as CSV";
  private static final int MATRIX = 0;
  private static final int SIZES = 1;

  private final Trace trace;
  private final URI location;
  private final Path file;
  private final Table table;

  private interface Table {
    void write(Query query, Appendable out, Progress progress) throws IOException;
  }

  private MessagesExport(Trace trace, URI location, Path file, Table table) {
    super("Exporting " + file.getFileName());
    this.trace = trace;
    this.location = location;
    this.file = file;
    this.table = table;
    setUser(true);
  }

  /** Asks which table, and where to. The network may be null. */
  static void ask(Shell shell, TraceSession session, Traffic traffic, NetworkRates network) {
    Trace trace = session.trace();
    URI location = session.location();
    String question = "Export a row for each pair of ranks, or for each class of sizes?";
    int choice =
        traffic.hasSizes()
            ? MessageDialog.open(
                MessageDialog.QUESTION,
                shell,
                TITLE,
                question,
                SWT.NONE,
                "&Pairs",
                "&Sizes",
                "Cancel")
            : MATRIX;
    if (choice != MATRIX && choice != SIZES) {
      return;
    }
    String ending = choice == MATRIX ? "-pairs.csv" : "-sizes.csv";
    Path file = ExportFiles.ask(shell, TITLE, SWT.SAVE, location, ending);
    if (file != null) {
      Table table =
          choice == MATRIX
              ? (query, out, progress) -> TrafficCsv.matrix(query, traffic, out, progress)
              : (query, out, progress) -> TrafficCsv.sizes(traffic, network, out);
      new MessagesExport(trace, location, file, table).schedule();
    }
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    try (Query query = trace.query()) {
      ExportFiles.spare(location, file);
      AtomicFiles.write(
          file,
          out -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            table.write(query, text, Counting.progress(monitor, getName()));
            text.flush();
          });
      return Status.OK_STATUS;
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | DamagedIndexException e) {
      return Status.error(Failures.describe(e), e);
    }
  }
}
