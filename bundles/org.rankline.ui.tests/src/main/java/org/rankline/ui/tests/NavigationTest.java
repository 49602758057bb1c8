package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.graphics.DeviceData;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.ui.handlers.IHandlerService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Viewport;

/** Getting around in a trace, as a user does. */
class NavigationTest {
  private static final TimeRange TYPED = new TimeRange(10_000_000, 30_500_001);

  @TempDir Path folder;
  private Path halo;
  private OpenTrace trace;

  @BeforeEach
  void open() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    halo = Files.copy(Ui.testData("traces/halo16.clog2"), folder.resolve("halo16.clog2"));
    trace = OpenTrace.open(halo);
  }

  @AfterEach
  void closeAll() {
    Ui.page().closeAllEditors(false);
  }

  @Test
  void zoomsToWhatIsTypedOrSelectedAndBack() {
    TimeRange whole = range();
    goToTyped();
    Input.move(trace.canvas(), trace.at(0, 0.02, 0.75));
    Input.wheel(3);
    TimeRange wheeled = range();
    assertTrue(wheeled.length() < TYPED.length() / 2);
    Input.key("alt+Left");
    assertEquals(TYPED, range());
    Input.key("alt+Left");
    assertEquals(whole, range());
    Input.key("alt+Right");
    Input.key("alt+Right");
    assertEquals(wheeled, range());
    OpenTrace.settle();
    Input.click(trace.canvas(), trace.at(0, 0.02, 0.75));
    Ui.waitUntil("a selection", () -> trace.session().selected() != null);
    Drawable state = trace.session().selected().drawable();
    Input.key("z");
    assertEquals(new TimeRange(state.start(), state.end()), range());
    Input.drag(trace.canvas(), new Point(300, 8), new Point(500, 8));
    Input.key("z");
    assertEquals(trace.session().selectedRange(), range());
  }

  @Test
  void theStripSetsMovesAndResizesTheWindow() {
    Control[] parts = trace.canvas().getParent().getChildren();
    Control strip = parts[List.of(parts).indexOf(trace.canvas()) - 1];
    Input.drag(strip, new Point(100, 20), new Point(200, 20));
    expectWindow(strip, 100, 200);
    Input.drag(strip, new Point(150, 20), new Point(350, 20));
    expectWindow(strip, 300, 400);
    Input.drag(strip, new Point(400, 20), new Point(500, 20));
    expectWindow(strip, 300, 500);
    Input.click(strip, new Point(150, 20));
    expectWindow(strip, 50, 250);
  }

  @Test
  void bookmarksAndTheViewOutlastTheEditor() throws CoreException {
    Input.move(trace.canvas(), trace.at(3, 0.1, 0.5));
    answer("b", "Add Bookmark", "late rank");
    Input.drag(trace.canvas(), new Point(600, 8), new Point(700, 8));
    TimeRange marked = trace.session().selectedRange();
    answer("b", "Add Bookmark", "draft");
    answer("b", "Edit Bookmark", "slow <phase> & more");
    goToTyped();
    Input.move(trace.canvas(), trace.at(3, 0.02, 0.5));
    Input.holding("ctrl", () -> Input.wheel(2));
    Input.key("Down");
    Viewport before = trace.session().view();
    assertTrue(before.scroll() > 0);
    closeAll();

    trace = OpenTrace.open(halo);
    Ui.waitUntil("the former view", () -> range().equals(TYPED));
    assertEquals(before.rowHeight(), trace.session().view().rowHeight());
    assertEquals(before.scroll(), trace.session().view().scroll(), 0.01);
    Input.key("bracketright");
    assertEquals(100e6, range().from() + range().length() / 2.0, 2e6);
    Input.key("bracketright");
    assertEquals(marked, trace.session().selectedRange());
    trace.screenshot("navigation");
    Input.key("bracketleft");
    assertEquals(100e6, range().from() + range().length() / 2.0, 2e6);
    Ui.inDialog(
        () -> Input.key("shift+b"),
        "Bookmarks",
        shell -> {
          Table table = Ui.findAll(shell, Table.class).get(0);
          assertEquals("late rank", table.getItem(0).getText(2));
          Ui.screenshot(shell, "bookmarks");
          Input.focus(shell);
          Input.click(table, new Point(30, 8));
          Input.key("Delete");
          Ui.waitUntil("the removal", 5, () -> table.getItemCount() < 2);
          assertEquals("slow <phase> & more", table.getItem(0).getText(2));
          Input.key("Return");
          return null;
        });
    Ui.waitUntil("the listed bookmark", () -> marked.equals(trace.session().selectedRange()));
  }

  @Test
  void linkedTracesShareZoomAndPan() throws CoreException {
    OpenTrace first = trace;
    toggleLink();
    trace = OpenTrace.open(Ui.testData("traces/halo16.clog2"));
    toggleLink();
    goToTyped();
    Input.key("d");
    TimeRange shared = range();
    assertNotEquals(TYPED, shared);
    assertEquals(shared, first.session().view().range());
    toggleLink();
    Input.key("d");
    assertEquals(shared, first.session().view().range());
  }

  @Test
  void exportsTheViewWithRulerAndLegend() throws IOException, CommandException {
    goToTyped();
    String svg = Files.readString(export("Svg"));
    Ui.waitUntil(
        "the word",
        () ->
            Ui.findAll(trace.shell(), CLabel.class).stream()
                .anyMatch(label -> label.getText().equals("Saved " + folder.resolve("view.svg"))));
    assertTrue(svg.contains(">20 ms<") && svg.contains(">MPI_Irecv<") && svg.contains(">rank 15<"));
    assertEquals(trace.canvas().getSize().x, new ImageData(export("Png").toString()).width);
  }

  /** The file dialog is the system's and blocks, so another process types into it. */
  private Path export(String format) throws IOException, CommandException {
    Path file = folder.resolve("view." + format.toLowerCase(Locale.ROOT));
    String script =
        "xdotool search --sync --onlyvisible --name 'Export View' windowfocus --sync sleep 1"
            + " && xdotool key ctrl+a type \"$0\" && xdotool sleep 0.5 key Return";
    new ProcessBuilder("sh", "-c", script, file.toString()).start();
    trace
        .editor()
        .getSite()
        .getService(IHandlerService.class)
        .executeCommand("org.rankline.trace.ui.export" + format, null);
    Ui.waitUntil("the picture", 10, () -> Files.exists(file));
    trace.shown();
    return file;
  }

  @Test
  void closingGivesBackFilesMappingsAndGraphics() throws CoreException {
    closeAll();
    Display display = Display.getCurrent();
    boolean tracked = display.isTracking();
    Ui.waitUntil("the earlier traces to close", () -> held().isEmpty());
    display.setTracking(true);
    try {
      trace = OpenTrace.open(halo);
      Input.move(trace.canvas(), trace.at(3, 0.02, 0.5));
      Input.wheel(2);
      OpenTrace.settle();
      assertFalse(held().isEmpty());
      assertFalse(graphics().isEmpty());
      closeAll();
      Ui.waitUntil("the index to be given back", () -> held().isEmpty());
      assertEquals(List.of(), graphics());
    } finally {
      display.setTracking(tracked);
    }
  }

  /** The mappings and descriptors of this test's trace and of any index. */
  private List<String> held() {
    try {
      List<String> held = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/maps")));
      for (File descriptor : new File("/proc/self/fd").listFiles()) {
        held.add(descriptor.getCanonicalPath());
      }
      String cache = new File(System.getenv("RANKLINE_CACHE")).getCanonicalPath();
      return held.stream()
          .filter(line -> line.contains(cache) || line.contains(folder.toString()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where the editor's code made the graphics resources that are still alive. */
  private static List<String> graphics() {
    DeviceData data = Display.getCurrent().getDeviceData();
    return Arrays.stream(data.errors)
        .flatMap(
            made ->
                Arrays.stream(made.getStackTrace())
                    .map(StackTraceElement::toString)
                    .filter(
                        frame ->
                            !frame.matches(
                                ".*org\\.eclipse\\.(swt\\.graphics|jface\\.resource)\\..*"))
                    .findFirst()
                    .stream())
        .filter(frame -> frame.contains("org.rankline.trace.ui"))
        .toList();
  }

  private void toggleLink() {
    Ui.findAll(trace.canvas().getParent(), ToolBar.class).stream()
        .flatMap(bar -> Arrays.stream(bar.getItems()))
        .filter(item -> String.valueOf(item.getToolTipText()).startsWith("Link Zoom"))
        .forEach(
            item ->
                Input.click(
                    item.getParent(), new Point(item.getBounds().x + 10, item.getBounds().y + 10)));
    trace.shown();
  }

  private void expectWindow(Control strip, int left, int right) {
    TimeRange whole = trace.session().bounds();
    double pixels = (double) strip.getSize().x / whole.length();
    assertEquals(left, (range().from() - whole.from()) * pixels, 1);
    assertEquals(right, (range().to() - whole.from()) * pixels, 1);
  }

  private void goToTyped() {
    answer("g", "Go to Time", "10 to 30,500001 ms");
    assertEquals(TYPED, range());
  }

  private void answer(String key, String title, String text) {
    Ui.inDialog(
        () -> Input.key(key),
        title,
        shell -> {
          Input.focus(shell);
          Input.key("ctrl+a");
          Input.type(text);
          Input.key("Return");
          Ui.waitUntil("the dialog to close", 5, shell::isDisposed);
          return null;
        });
    trace.shown();
  }

  private TimeRange range() {
    return trace.session().view().range();
  }
}
