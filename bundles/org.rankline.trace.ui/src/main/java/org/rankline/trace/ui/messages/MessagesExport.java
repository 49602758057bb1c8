package org.rankline.trace.ui.messages;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.messages.CollectiveTables;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.TrafficCsv;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.TraceSession;

/** Writes the matrix, the size classes or the collectives as CSV. */
final class MessagesExport {
  private static final String TITLE = "Export Messages as CSV";

  private interface Lines {
    void write(Appendable out, Progress progress) throws IOException;
  }

  private record Table(String button, String suffix, Lines lines) {}

  private MessagesExport() {}

  /** Asks which table, and where to. The network may be null. */
  static void ask(
      IWorkbenchPartSite site,
      TraceSession session,
      TrafficSummary traffic,
      CollectiveTraffic collectives,
      NetworkRates network) {
    TraceSnapshot trace = session.trace();
    List<Table> tables = new ArrayList<>();
    if (traffic.total().count() > 0) {
      tables.add(
          new Table(
              "&Pairs",
              "-pairs.csv",
              (out, progress) ->
                  trace.forEachPair(traffic, progress, TrafficCsv.matrix(traffic, out))));
    }
    if (!traffic.sizes().isEmpty()) {
      tables.add(
          new Table(
              "&Sizes", "-sizes.csv", (out, progress) -> TrafficCsv.sizes(traffic, network, out)));
    }
    if (collectives.total().count() > 0) {
      tables.add(
          new Table(
              "&Collectives",
              "-collectives.csv",
              (out, progress) -> CollectiveTables.operations(collectives).writeCsv(out)));
      tables.add(
          new Table(
              "Collectives by &Rank",
              "-collective-ranks.csv",
              (out, progress) -> CollectiveTables.ranks(collectives).writeCsv(out)));
    }
    String[] buttons =
        Stream.concat(tables.stream().map(Table::button), Stream.of("Cancel"))
            .toArray(String[]::new);
    int choice =
        tables.size() == 1
            ? 0
            : MessageDialog.open(
                MessageDialog.QUESTION,
                site.getShell(),
                TITLE,
                "Which table do you want to export?",
                SWT.NONE,
                buttons);
    if (choice >= 0 && choice < tables.size()) {
      Table table = tables.get(choice);
      new FileCommand(site, session, TITLE)
          .save(table.suffix(), (file, progress) -> write(file, table.lines(), progress));
    }
  }

  private static void write(Path file, Lines lines, Progress progress) throws IOException {
    AtomicFiles.write(
        file,
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          lines.write(text, progress);
          text.flush();
        });
  }
}
