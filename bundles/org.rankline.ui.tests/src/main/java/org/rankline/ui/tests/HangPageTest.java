package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.model.TimeRange;

/** The page that shows who waits for whom. */
class HangPageTest {
  @TempDir Path folder;
  private OpenTrace trace;

  @AfterEach
  void close() {
    Ui.page().hideView(Ui.page().findViewReference("org.rankline.trace.ui.analysis"));
    Ui.page().closeAllEditors(false);
  }

  private void analyse(String name, String text) throws CoreException, IOException {
    trace = OpenTrace.open(Files.writeString(folder.resolve(name), ToyFormat.MAGIC + text));
    Input.key("y");
    Ui.waitUntil("the analysis", () -> trace.session().analyst().analysis() != null);
    Ui.waitUntil("its notes", () -> trace.says("Analysed on"));
  }

  private Optional<CTabItem> tab() {
    return Ui.findAll(trace.shell(), CTabFolder.class).stream()
        .flatMap(tabs -> Stream.of(tabs.getItems()))
        .filter(item -> item.getText().equals("Who Waits for Whom"))
        .findFirst();
  }

  @Test
  void likeRanksShareAStackWhoseFramesOpenTheSource() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    Path file = Files.writeString(folder.resolve("stuck.c"), "int x;\n".repeat(9));
    analyse("stacks.toy", ToyFormat.STUCK + 8);
    CTabItem tab = tab().orElseThrow();
    Input.click(tab.getParent(), new Point(tab.getBounds().x + 12, tab.getBounds().y + 10));
    Tree stacks = Ui.findAll(tab.getControl(), Tree.class).get(0);
    Ui.waitUntil("the stacks", () -> stacks.getItemCount() > 0);
    TreeItem barrier =
        Stream.of(stacks.getItems())
            .filter(item -> item.getText().contains("4-6"))
            .findFirst()
            .orElseThrow();
    assertEquals(
        List.of("exchange (stuck.c:8)", "main (stuck.c:3)"),
        Stream.of(barrier.getItems()).map(TreeItem::getText).toList());
    Event open = new Event();
    open.item = barrier.getItem(1);
    stacks.notifyListeners(SWT.DefaultSelection, open);
    OpenSource.await(file, 3);
    trace.screenshot("hang-stacks");
  }

  @Test
  void aGroupLeadsToItsRanksAndOnlyAStuckRunHasThePage() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    for (int ranks : new int[] {4, 10_000}) {
      analyse(ranks + ".toy", ToyFormat.STUCK + ranks);
      CTabItem tab = tab().orElseThrow();
      Input.click(tab.getParent(), new Point(tab.getBounds().x + 12, tab.getBounds().y + 10));
      Ui.waitUntil("the page", tab.getControl()::isVisible);
      Input.click(tab.getControl(), new Point(300, 20));
      // A ring of two has a row for each rank; a long one closes with a row of its own.
      BitSet first = new BitSet();
      first.set(0, ranks / 2 - 1);
      Ui.waitUntil("the group's rows", () -> trace.session().selectedTimelines().equals(first));
      TimeRange shown = trace.session().view().range();
      assertTrue(shown.from() <= StuckRun.STUCK && shown.to() >= StuckRun.END, shown.toString());
      assertEquals(
          "MPI_Recv",
          trace.session().look().name(trace.session().selected().drawable().category()));
      trace.screenshot("hang-" + ranks);
    }
    analyse("finished.toy", "1000\n2000\n");
    assertTrue(tab().isEmpty());
  }
}
