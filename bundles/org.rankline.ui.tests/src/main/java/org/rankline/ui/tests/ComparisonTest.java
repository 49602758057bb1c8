package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IViewPart;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.ui.Analyst;

/** The Before and After view. In halo16, each of 16 ranks writes one checkpoint. */
class ComparisonTest {
  private IViewPart view;
  @TempDir Path folder;

  @BeforeEach
  void show() throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    view = Ui.page().showView("org.rankline.trace.ui.comparison");
  }

  @AfterEach
  void close() {
    Ui.page().hideView(view);
    Ui.page().closeAllEditors(false);
  }

  @Test
  void comparesTwoOpenTracesEitherWayRound() throws CoreException {
    OpenTrace earlier = OpenTrace.open(Ui.testData("traces/backward.clog2"));
    OpenTrace trace = OpenTrace.open(Ui.testData("traces/halo16.clog2"));
    assertTrue(trace.says("Choose a trace to compare halo16.clog2 with"));
    assertFalse(action("swapComparison").isEnabled());
    trace.screenshot("comparison-empty");
    // An analysis that was cancelled earlier must not stop a comparison that is asked for now.
    Analyst analyst = trace.session().analyst();
    analyst.want();
    analyst.cancel();
    assertEquals(Analyst.State.CANCELLED, analyst.state());
    chooseTheOtherTrace();
    Ui.waitUntil("the result", () -> trace.says("Before: backward.clog2. After: halo16.clog2."));
    assertEquals("0 → 1", row(trace, "checkpoint").getText(5));
    TreeItem receiver = row(trace, "Late receiver");
    assertEquals(
        List.of("not computed", "unknown"), List.of(receiver.getText(2), receiver.getText(3)));
    Ui.page().closeEditor(earlier.editor(), false);
    trace.screenshot("comparison");
    trace.shell().setSize(520, 900);
    Ui.page().toggleZoom(Ui.page().getReference(view));
    trace.screenshot("comparison-narrow");
    Ui.page().toggleZoom(Ui.page().getReference(view));
    trace.shell().setSize(1600, 1000);

    action("swapComparison").run();
    assertTrue(trace.says("Before: halo16.clog2. After: backward.clog2."));
    assertEquals("1 → 0", row(trace, "checkpoint").getText(5));
    Ui.page().closeAllEditors(false);
    Ui.waitUntil("the hint", () -> trace.says("Open a trace to compare it with backward.clog2"));
    assertFalse(action("exportComparison").isEnabled());
  }

  @Test
  void aFunctionsChangeOpensItsLine() throws CoreException, IOException {
    Path file = Files.writeString(folder.resolve("solver.c"), "int x;\n".repeat(12));
    String sampled = ToyFormat.MAGIC + ToyFormat.LATE_SOLVER;
    OpenTrace.open(Files.writeString(folder.resolve("slow.toy"), sampled + "400 /elsewhere"));
    OpenTrace trace =
        OpenTrace.open(Files.writeString(folder.resolve("fast.toy"), sampled + "100 " + folder));
    chooseTheOtherTrace();
    Ui.waitUntil("the result", () -> trace.says("Before: slow.toy"));
    assertEquals("-300.0 ms", row(trace, "MPI_Barrier in solve (solver.c:9)").getText(3));
    TreeItem solve = row(trace, "solve (solver.c:5)");
    assertEquals("-300.0 ms", solve.getText(3));
    Event open = new Event();
    open.item = solve;
    solve.getParent().notifyListeners(SWT.DefaultSelection, open);
    OpenSource.await(file, 5);
    assertTrue(trace.says("Before: slow.toy"), "the view keeps its trace");
    trace.screenshot("comparison-functions");
    // Emptying both halves of the editor area at once must log no error.
    Ui.page().closeAllEditors(false);
    Ui.dispatchPending();
  }

  @Test
  void namesAnEarlierFileThatIsGone() throws CoreException, IOException {
    Path file = Files.copy(Ui.testData("traces/backward.clog2"), folder.resolve("gone.clog2"));
    OpenTrace.open(file);
    OpenTrace trace = OpenTrace.open(Ui.testData("traces/halo16.clog2"));
    Files.delete(file);
    chooseTheOtherTrace();
    Ui.waitUntil("the error", () -> trace.says(file + ": no such file"));
  }

  private void chooseTheOtherTrace() {
    Ui.inDialog(
        action("chooseBefore")::run,
        "Choose the Earlier Trace",
        dialog -> {
          dialog.getDefaultButton().notifyListeners(SWT.Selection, new Event());
          return true;
        });
  }

  private IAction action(String command) {
    return Stream.of(view.getViewSite().getActionBars().getToolBarManager().getItems())
        .map(item -> ((ActionContributionItem) item).getAction())
        .filter(action -> action.getActionDefinitionId().endsWith("." + command))
        .findFirst()
        .orElseThrow();
  }

  private static TreeItem row(OpenTrace trace, String name) {
    return Ui.findAll(trace.shell(), Tree.class).stream()
        .filter(Tree::isVisible)
        .flatMap(tree -> Stream.of(tree.getItems()))
        .flatMap(section -> Stream.of(section.getItems()))
        .filter(item -> item.getText().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
