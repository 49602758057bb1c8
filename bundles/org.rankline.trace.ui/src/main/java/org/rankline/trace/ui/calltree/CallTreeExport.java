package org.rankline.trace.ui.calltree;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.CallTreeCsv;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.service.CallTreeRequest.DrawFlameGraph;
import org.rankline.trace.service.CallTreeRequest.Subtree;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.TraceSession;

/** Saves the tree as CSV, and the flame graph as a picture. */
final class CallTreeExport {
  private static final int MOST_ROWS = 100_000;
  private static final int LEAST_WIDTH = 1200;

  private CallTreeExport() {}

  /** Asks for a file, and writes the tree that is shown, with far more of its small nodes. */
  static void csv(IWorkbenchPartSite site, TraceSession session, Subtree shown) {
    Subtree whole = new Subtree(shown.selection(), shown.shape(), shown.path(), 0, MOST_ROWS);
    new FileCommand(site, session, "Export Call Tree as CSV")
        .export(
            "-calls.csv",
            (file, trace, progress) -> {
              CallTree tree = trace.ask(whole, progress);
              AtomicFiles.write(file, out -> write(tree, out));
              return isWhole(tree.top())
                  ? List.of()
                  : List.of("The smallest rows are left out; the last column says where.");
            });
  }

  private static void write(CallTree tree, OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    CallTreeCsv.write(tree, text);
    text.flush();
  }

  private static boolean isWhole(CallNode node) {
    return node.more() == 0 && node.children().stream().allMatch(CallTreeExport::isWhole);
  }

  /** Asks for a file, and writes the flame graph, with the filter's matches marked. */
  static void picture(
      IWorkbenchPartSite site,
      TraceSession session,
      Subtree shown,
      String filter,
      PictureFormat format,
      int width) {
    DrawFlameGraph request =
        new DrawFlameGraph(
            shown.selection(),
            new TreeShape(false, filter, shown.shape().unfolded()),
            shown.path(),
            format,
            Math.max(LEAST_WIDTH, width),
            session.lookSettings());
    new FileCommand(site, session, "Export Flame Graph as " + format)
        .export(
            "-flame." + format.name().toLowerCase(Locale.ROOT),
            (file, trace, progress) -> {
              byte[] picture = trace.ask(request, progress);
              AtomicFiles.write(file, out -> out.write(picture));
              return List.of();
            });
  }
}
