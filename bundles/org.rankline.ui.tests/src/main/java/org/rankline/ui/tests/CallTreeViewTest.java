package org.rankline.ui.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.model.TimeRange;

/** The Call Tree view, on three ranks that reach a barrier after 1, 2 and 6 ms of work. */
class CallTreeViewTest {
  private static final String VIEW = "org.rankline.trace.ui.callTree";

  @TempDir Path folder;
  private OpenTrace trace;

  @AfterEach
  void close() {
    Ui.page().hideView(Ui.page().findView(VIEW));
    Ui.page().closeAllEditors(false);
  }

  /** Of each row: name, total, waiting, waiting caused, and the most of any rank. */
  private List<String> rows() {
    List<String> rows = new ArrayList<>();
    for (Tree tree : Ui.findAll(trace.shell(), Tree.class)) {
      if (tree.isVisible() && tree.getColumnCount() > 0 && isCallTree(tree)) {
        for (TreeItem item : tree.getItems()) {
          rows.add(String.join("|", List.of(0, 1, 4, 5, 6).stream().map(item::getText).toList()));
        }
      }
    }
    return rows;
  }

  private static boolean isCallTree(Tree tree) {
    return tree.getColumn(0).getText().equals("Function");
  }

  private void await(String... rows) {
    Ui.waitUntil(List.of(rows).toString(), () -> rows().equals(List.of(rows)));
  }

  @Test
  void opensByKeyAndFollowsTheSelectionAndTheFilter() throws CoreException, IOException {
    String toy = ToyFormat.MAGIC + "1000000\n2000000\n6000000\n";
    trace = OpenTrace.open(Files.writeString(folder.resolve("run.toy"), toy));
    Input.key("shift+t");
    await(
        "MPI_Barrier|9.003 ms|9.000 ms||5.001 ms, rank 0",
        "work|9.000 ms||9.000 ms|6.000 ms, rank 2");

    trace.session().selectRange(new TimeRange(0, 1_000_000));
    await("work|3.000 ms|||1.000 ms, rank 0");

    trace.session().clearSelection();
    Input.key("ctrl+f");
    Input.type("wor");
    await("work|9.000 ms||9.000 ms|6.000 ms, rank 2");
  }
}
