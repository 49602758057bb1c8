package org.rankline.trace.ui.messages;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.TrafficCsv;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.TraceSession;

/** Writes the matrix or the size classes as CSV. */
final class MessagesExport {
  private static final String TITLE = "Export Messages as CSV";
  private static final int MATRIX = 0;
  private static final int SIZES = 1;

  private interface Lines {
    void write(Appendable out) throws IOException;
  }

  private MessagesExport() {}

  /** Asks which table, and where to. The network may be null. */
  static void ask(
      IWorkbenchPartSite site, TraceSession session, TrafficSummary traffic, NetworkRates network) {
    FileCommand command = new FileCommand(site, session, TITLE);
    TraceSnapshot trace = session.trace();
    String question = "Export a row for each pair of ranks, or for each class of sizes?";
    int choice =
        traffic.hasSizes()
            ? MessageDialog.open(
                MessageDialog.QUESTION,
                site.getShell(),
                TITLE,
                question,
                SWT.NONE,
                "&Pairs",
                "&Sizes",
                "Cancel")
            : MATRIX;
    if (choice == MATRIX) {
      command.save(
          "-pairs.csv",
          (file, progress) ->
              write(
                  file,
                  out -> trace.forEachPair(traffic, progress, TrafficCsv.matrix(traffic, out))));
    } else if (choice == SIZES) {
      command.save(
          "-sizes.csv",
          (file, progress) -> write(file, out -> TrafficCsv.sizes(traffic, network, out)));
    }
  }

  private static void write(Path file, Lines lines) throws IOException {
    AtomicFiles.write(
        file,
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          lines.write(text);
          text.flush();
        });
  }
}
