package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.source.IVerticalRulerInfo;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IFileEditorInput;
import org.eclipse.ui.handlers.IHandlerService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.ui.source.SourceOpener;

/** From a made trace to its source and back. The figures are those of {@link LateSolverRun}. */
class SourceTest {
  @RegisterExtension final Launches launches = new Launches("sources");
  @TempDir Path folder;
  private OpenTrace trace;

  private static Path write(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "int x;\n".repeat(12));
    return Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(60)));
  }

  private Path made(String name, String sources, int millis) throws IOException {
    String text = ToyFormat.MAGIC + ToyFormat.LATE_SOLVER + millis + " " + sources;
    return Files.writeString(
        Files.createDirectories(folder.resolve("run/traces")).resolve(name), text);
  }

  private void open(String sources) throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    trace = OpenTrace.open(made("run.toy", sources, 400));
  }

  private static void openSource(String file, int line) {
    SourceOpener.open(Ui.page(), new CodePlace("solve", "app", new SourceLine(file, line)));
  }

  private boolean statusSays(String text) {
    return Ui.findAll(trace.shell(), CLabel.class).stream()
        .anyMatch(label -> String.valueOf(label.getText()).contains(text));
  }

  @Test
  void aFileOutsideTheWorkspaceIsMarkedWhileItsTraceIsOpen() throws Exception {
    Path file = write(folder.resolve("src/solver.c"));
    open(file.getParent().toString());
    openSource(file.toString(), 5);
    OpenSource source = OpenSource.await(file, 5);
    assertTrue(Ui.page().isPartVisible(trace.editor()), "the timeline stays in sight");
    assertFalse(statusSays("newer"));
    Ui.waitUntil("the waits", () -> source.hover(5).contains("caused: about 400.0 ms"));
    assertEquals(Set.of(5, 9), source.marks().keySet());
    assertEquals(4, source.strength(5));
    assertTrue(source.hover(5).startsWith("400.0 ms"), source.hover(5));
    assertTrue(source.hover(5).contains("40%"), source.hover(5));
    assertTrue(source.hover(9).contains("here: 400.0 ms"), source.hover(9));
    trace.screenshot("source-outside");

    // Of the two ranks' 210 ms, each of the lines has 5.
    source.document().replace(0, 0, "// new\n");
    trace.session().selectRange(new TimeRange(0, 105 * LateSolverRun.MILLI));
    Ui.waitUntil("the range's marks", () -> source.strength(6) == 2);
    assertEquals(Set.of(6, 10), source.marks().keySet());
    trace.session().clearSelection();

    Control ruler = source.editor().getAdapter(IVerticalRulerInfo.class).getControl();
    Point line = source.text().toDisplay(0, source.text().getLinePixel(9) + 5);
    Input.click(ruler, new Point(5, ruler.toControl(line).y));
    assertTrue(Menus.find(source.text().getMenu(), "on Timeline").isPresent());
    Menus.find(ruler.getMenu(), "on Timeline")
        .orElseThrow()
        .notifyListeners(SWT.Selection, new Event());
    Ui.waitUntil("the call", () -> trace.session().selected() != null);
    assertEquals(trace.editor(), Ui.page().getActivePart());
    assertEquals(
        "MPI_Barrier",
        trace.session().look().name(trace.session().selected().drawable().category()));

    Ui.page().closeEditor(trace.editor(), false);
    assertEquals(Set.of(), source.marks().keySet());
  }

  @Test
  void aMovedFileIsFoundInTheWorkspaceAndAskedForBetweenEquals() throws Exception {
    Path project = launches.project.getLocation().toFile().toPath();
    for (String copy : List.of("old", "new")) {
      write(project.resolve(copy + "/src/solver.c"));
      write(project.resolve(copy + "/src/util.c"));
    }
    Path only = write(project.resolve("tools/plot.py"));
    write(project.resolve("plot.py"));
    launches.project.refreshLocal(IResource.DEPTH_INFINITE, null);
    String far = folder + "/cluster/app";
    open(far + "/src");

    openSource(far + "/tools/plot.py", 2);
    assertInstanceOf(IFileEditorInput.class, OpenSource.await(only, 2).editor().getEditorInput());

    Path chosen = project.resolve("new/src/solver.c");
    Ui.inDialog(
        () -> openSource(far + "/src/solver.c", 5),
        "Locate Source",
        dialog -> choose(dialog, chosen));
    OpenSource source = OpenSource.await(chosen, 5);
    Ui.waitUntil("its marks", () -> source.strength(5) == 4);
    assertEquals(
        0,
        launches.project.getFolder("new").findMarkers(null, true, IResource.DEPTH_INFINITE).length);

    Path beside = chosen.resolveSibling("util.c");
    Files.setLastModifiedTime(beside, FileTime.from(Instant.now().plusSeconds(60)));
    launches.project.refreshLocal(IResource.DEPTH_INFINITE, null);
    openSource(far + "/src/util.c", 3);
    OpenSource util = OpenSource.await(beside, 3);
    assertTrue(statusSays("newer"));
    assertTrue(Ui.page().isPartVisible(trace.editor()), "the timeline stays in sight");
    trace.screenshot("source-newer");

    Ui.waitUntil("its marks", () -> util.hover(3).contains("newer"));
    util.editor()
        .getSite()
        .getService(IHandlerService.class)
        .executeCommand("org.rankline.trace.ui.forgetSourceLocations", null);
    Ui.waitUntil("the marks to go", () -> util.marks().isEmpty());

    String why =
        Ui.inDialog(
            () -> openSource("", 0),
            "Open Source",
            dialog ->
                Ui.findAll(dialog, Label.class).stream().map(Label::getText).toList().toString());
    assertTrue(why.contains("-g"), why);
  }

  @Test
  void theRowsOfTheAnalysisOpenTheirLines() throws Exception {
    Path file = write(folder.resolve("src/solver.c"));
    open(file.getParent().toString());
    Input.key("y");
    Ui.waitUntil("the analysis", () -> trace.says("Analysed on"));
    openFirstRow(trace.turnTo("Causes"), 1, "solve (solver.c:5)");
    OpenSource.await(file, 5);
    trace.screenshot("source-causes");
    Control waits = trace.turnTo("Wait States");
    LaunchDialog.button(waits, "Pattern").setSelection(false);
    LaunchDialog.button(waits, "Call site").setSelection(true);
    LaunchDialog.press(waits, "Call site");
    openFirstRow(waits, 1, "MPI_Barrier at solver.c:9");
    OpenSource.await(file, 9);
    trace.screenshot("source-waits");
    openFirstRow(trace.turnTo("Critical Path"), 0, "solve (solver.c:5)");
    OpenSource.await(file, 5);
    trace.screenshot("source-path");
  }

  private static void openFirstRow(Control page, int column, String expected) {
    OpenTrace.settle();
    Table table = Ui.findAll(page, Table.class).get(0);
    assertEquals(expected, table.getItem(0).getText(column));
    Input.doubleClick(table, new Point(20, table.getItemHeight() / 2));
  }

  private static Void choose(Shell dialog, Path file) {
    var list = Ui.findAll(dialog, org.eclipse.swt.widgets.List.class).get(0);
    assertEquals(2, list.getItemCount());
    list.select(list.indexOf(file.toString()));
    list.notifyListeners(SWT.Selection, new Event());
    Ui.screenshot(dialog, "source-locate");
    LaunchDialog.press(dialog, "Open");
    return null;
  }
}
