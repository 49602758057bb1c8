package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Category;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/** The legend as a user drives it. In halo16's program each of 16 ranks computes 12 times. */
class LegendTest {
  private static final String VIEW = "org.rankline.trace.ui.legend";
  private static final int COUNT = 4;

  @TempDir Path folder;
  private IViewPart view;
  private Path halo;

  @BeforeEach
  void show() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    view = Ui.page().showView(VIEW);
    halo = Files.copy(Ui.testData("traces/halo16.clog2"), folder.resolve("halo16.clog2"));
  }

  @AfterEach
  void closeAll() {
    Ui.page().closeAllEditors(false);
    Ui.page().hideView(Ui.page().findView(VIEW));
  }

  @Test
  void filtersSortsGroupsAndFollowsTheScope() throws CoreException {
    OpenTrace trace = OpenTrace.open(halo);
    trace.screenshot("legend");
    Input.click(table(), new Point(60, -table().getHeaderHeight() / 2));
    assertEquals("checkpoint", names().get(0));
    click("compute");
    Input.key("ctrl+f");
    Input.type("COMPUTE mpi_irecv");
    Text filter = Ui.findAll(table().getParent(), Text.class).get(0);
    Ui.waitUntil("the last key", () -> filter.getText().equals("COMPUTE mpi_irecv"));
    assertEquals(List.of("compute", "MPI_Irecv"), names());
    run("groupByKind");
    assertEquals(List.of("Point-to-point", "MPI_Irecv", "User", "compute"), names());
    filter.setText("");

    run("profileSelectedRanks");
    Input.click(trace.canvas(), new Point(10, trace.at(3, 0, 0.5).y));
    Ui.waitUntil("one rank's figures", () -> item("compute").getText(COUNT).equals("12"));
    run("profileRange");
    Input.holding(
        "shift", () -> Input.drag(trace.canvas(), trace.at(2, 0.01, 0.5), trace.at(4, 0.03, 0.5)));
    Ui.waitUntil("the range's figures", () -> item("compute").getText(COUNT).equals("1"));
    assertEquals("100.0%", item("compute").getText(1));
    run("profileAllRanks");
    run("profileWindow");
    Ui.waitUntil("the window's figures", () -> item("compute").getText(COUNT).equals("192"));
    trace.session().clearSelection();
    run("useSafeColors");
    assertEquals(
        0x0072b2, trace.colorNear(trace.screenshot("legend-grouped"), trace.at(0, 0.02, 0.75)));
    run("useFileColors");
    assertEquals(0x4682b4, trace.session().look().color(number(trace, "compute")));
    trace.session().changeView(old -> old.withRange(new TimeRange(10_000_000, 30_000_000)));
    Ui.waitUntil("the zoomed figures", () -> item("compute").getText(COUNT).equals("16"));
  }

  @Test
  void goesToTheLongestAndRemembersChangesWithoutTheView() throws CoreException {
    OpenTrace trace = OpenTrace.open(halo);
    click("checkpoint");
    Input.key("g");
    Ui.waitUntil("the longest", () -> trace.session().selected() != null);
    // The program sleeps for 25 + 2 * rank milliseconds.
    Drawable longest = trace.session().selected().drawable();
    assertEquals("checkpoint", trace.session().selected().title());
    assertTrue(longest.end() - longest.start() >= 55_000_000, longest.toString());
    Input.holding("ctrl", () -> click("compute"));
    Input.key("o");
    assertEquals(12, trace.session().look().hidden().cardinality());
    trace.screenshot("legend-only");
    click("compute");
    Ui.inDialog(
        () -> Input.key("F2"),
        "Rename Category",
        shell -> {
          Ui.findAll(shell, Text.class).get(0).setText("Stencil");
          shell.getDefaultButton().notifyListeners(SWT.Selection, new Event());
          return null;
        });
    run("excludeFromSearch");

    Ui.page().hideView(view);
    Ui.page().closeAllEditors(false);
    OpenTrace again = OpenTrace.open(halo);
    int compute = number(again, "compute");
    Ui.waitUntil(
        "the remembered name", () -> again.session().look().name(compute).equals("Stencil"));
    assertEquals(12, again.session().look().hidden().cardinality());
    assertFalse(again.session().look().isSearchable(compute));
    view = Ui.page().showView(VIEW);
    again.screenshot("legend-remembered");
    click("Stencil");
    Input.key("a");
    assertTrue(again.session().look().hidden().isEmpty());
  }

  @Test
  void listsAFileOfEachFormat() throws CoreException, IOException {
    Path made = Ui.testData("../../shared/traces/made").normalize();
    assumeTrue(Files.isDirectory(made) || System.getenv("CI") != null, "no ../shared");
    Path zipped = folder.resolve("halo16.clog2.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      Files.copy(halo, out);
    }
    for (Path file : List.of(halo, zipped, made.resolve("halo16.slog2"))) {
      open(file);
      assertEquals("192", item("compute").getText(COUNT), file.toString());
    }
    open(Ui.testData("traces/version-1.clog"));
    assertEquals("4", item("BCAST").getText(COUNT));
    open(made.resolve("slog1-minimal.slog"));
    assertEquals("875.0 ms", item("MPI_Recv").getText(3));
  }

  private static void open(Path file) throws CoreException {
    OpenTrace.of(IDE.openEditor(Ui.page(), file.toUri(), "org.rankline.trace.ui.editor", true))
        .shown();
  }

  private Table table() {
    return Ui.findAll(view.getSite().getShell(), Table.class).stream()
        .filter(table -> (table.getStyle() & SWT.CHECK) != 0)
        .findFirst()
        .orElseThrow();
  }

  private List<String> names() {
    return Arrays.stream(table().getItems()).map(TableItem::getText).toList();
  }

  private TableItem item(String name) {
    List<String> names = names();
    assertTrue(names.contains(name), name + " in " + names);
    return table().getItem(names.indexOf(name));
  }

  private void click(String name) {
    Rectangle bounds = item(name).getBounds();
    Input.click(
        table(), new Point(80, bounds.y - table().getItem(0).getBounds().y + bounds.height / 2));
  }

  private static int number(OpenTrace trace, String name) {
    return trace.session().overview().categories().stream()
        .map(Category::name)
        .toList()
        .indexOf(name);
  }

  private void run(String command) {
    Ui.page().activate(view);
    try {
      view.getSite()
          .getService(IHandlerService.class)
          .executeCommand("org.rankline.trace.ui." + command, null);
    } catch (CommandException e) {
      throw new AssertionError(command, e);
    }
  }
}
