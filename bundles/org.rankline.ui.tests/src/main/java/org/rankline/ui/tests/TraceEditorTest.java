package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.app.SampleProject;
import org.rankline.trace.Shape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Theme;
import org.rankline.trace.ui.BackgroundRunner;

/**
 * The editor as a user meets it. In halo16's program every rank first computes for at least 40 ms
 * in SteelBlue, and all write a checkpoint in tomato after the second MPI_Allreduce.
 */
class TraceEditorTest {
  private static final int STEEL_BLUE = 0x4682b4;
  private static final int TOMATO = 0xff6347;
  private static final double COMPUTING = 0.02;
  private static final double CHECKPOINTING = 0.54;

  private final Path halo = Ui.testData("traces/halo16.clog2");

  @BeforeEach
  void enlarge() {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
  }

  @AfterEach
  void closeAll() throws CoreException {
    Ui.page().closeAllEditors(false);
    ResourcesPlugin.getWorkspace().getRoot().getProject("Sample").delete(true, null);
  }

  @Test
  void paintsEachStateInItsPlaceAndHidesACategory() throws CoreException {
    Ui.page().showView("org.rankline.trace.ui.legend");
    OpenTrace trace = OpenTrace.of(IDE.openEditor(Ui.page(), SampleProject.create())).shown();
    ImageData screen = trace.screenshot("halo16");
    for (int rank = 0; rank < 16; rank++) {
      assertEquals(
          STEEL_BLUE, trace.colorNear(screen, trace.at(rank, COMPUTING, 0.75)), "rank " + rank);
      assertEquals(
          TOMATO, trace.colorNear(screen, trace.at(rank, CHECKPOINTING, 0.75)), "rank " + rank);
    }

    TableItem compute = legend(trace).getItem(0);
    assertEquals(List.of("compute", "192"), List.of(compute.getText(0), compute.getText(4)));
    Input.click(legend(trace), new Point(10, compute.getBounds().height / 2));
    screen = trace.screenshot("halo16-hidden");
    assertEquals(Theme.LIGHT.background(), trace.colorNear(screen, trace.at(0, COMPUTING, 0.75)));
    assertEquals(TOMATO, trace.colorNear(screen, trace.at(0, CHECKPOINTING, 0.75)));
  }

  @Test
  void theLegendFollowsTheActiveEditor() throws CoreException {
    Ui.page().showView("org.rankline.trace.ui.legend");
    OpenTrace first = OpenTrace.open(halo);
    OpenTrace second = OpenTrace.open(Ui.testData("traces/user-states.clog2"));
    assertEquals("kernel", legend(second).getItem(0).getText(0));
    Ui.page().closeEditor(second.editor(), false);
    Ui.waitUntil("halo16's legend", () -> legend(first).getItemCount() == 14);
    Ui.page().closeEditor(first.editor(), false);
    Ui.waitUntil("the empty legend", () -> first.says("Open a trace"));
  }

  @Test
  void zoomsAndPansByMouseAndKeys() throws CoreException {
    OpenTrace trace = OpenTrace.open(halo);
    TimeRange whole = trace.session().view().range();
    Point pointer = trace.at(3, CHECKPOINTING, 0.5);
    Input.move(trace.canvas(), pointer);
    Input.wheel(6);
    TimeRange zoomed = trace.session().view().range();
    assertTrue(zoomed.length() < whole.length() / 4, zoomed.toString());
    assertEquals(
        pointer.x, trace.at(3, CHECKPOINTING, 0.5).x, 6, "the time under the pointer stays");

    int before = trace.at(3, CHECKPOINTING, 0.5).x;
    Input.drag(trace.canvas(), pointer, new Point(pointer.x - 100, pointer.y));
    assertEquals(before - 100, trace.at(3, CHECKPOINTING, 0.5).x, 1);

    long from = trace.session().view().range().from();
    Input.key("Left");
    assertTrue(trace.session().view().range().from() < from);
    Input.key("d");
    assertEquals(from, trace.session().view().range().from(), 2);
    Input.key("w");
    assertTrue(trace.session().view().range().length() < zoomed.length());
    Input.key("Home");
    assertEquals(whole, trace.session().view().range());

    Input.holding(
        "shift", () -> Input.drag(trace.canvas(), trace.at(2, 0.2, 0.5), trace.at(4, 0.3, 0.5)));
    assertEquals(0.1e9, trace.session().selectedRange().length(), 0.004e9);
    trace.screenshot("range");
  }

  @Test
  void showsWhatIsUnderThePointerAndWhatIsClicked() throws CoreException {
    Ui.page().showView(IPageLayout.ID_PROP_SHEET);
    OpenTrace trace = OpenTrace.open(halo);
    Point state = trace.at(5, CHECKPOINTING, 0.5);
    Input.move(trace.canvas(), state);
    Point card = new Point(state.x + 40, state.y + 21);
    assertEquals(Theme.LIGHT.background(), trace.colorNear(trace.screenshot("hover"), card));

    Input.click(trace.canvas(), state);
    Tree properties =
        Ui.findAll(trace.shell(), Tree.class).stream()
            .filter(tree -> tree.isVisible() && tree.getColumnCount() == 2)
            .findFirst()
            .orElseThrow();
    Ui.waitUntil("the properties", () -> properties.getItemCount() > 2);
    assertEquals("checkpoint", properties.getItem(0).getText(1));
    assertEquals("rank 5", properties.getItem(1).getText(1));
    // The program sleeps for 25 + 2 * rank milliseconds.
    assertEquals(35.5, Double.parseDouble(properties.getItem(2).getText(1).replace(" ms", "")), 2);
  }

  @Test
  void saysWhatIsWrongWithAFile(@TempDir Path folder) throws CoreException, IOException {
    OpenTrace empty = OpenTrace.begin(Files.createFile(folder.resolve("empty.clog2")));
    Ui.waitUntil("the error", () -> empty.says("empty.clog2: the file is empty"));
    OpenTrace text = OpenTrace.begin(Files.writeString(folder.resolve("text.clog2"), "a & b\n"));
    Ui.waitUntil("the error", () -> text.says("text.clog2: byte 0: not a trace"));
    text.screenshot("not-a-trace");
    Path cut =
        Files.write(folder.resolve("cut.clog2"), Arrays.copyOf(Files.readAllBytes(halo), 200_000));
    OpenTrace part = OpenTrace.open(cut);
    assertTrue(part.says("cut off"));
    assertTrue(part.session().overview().count(Shape.STATE) > 0);
    part.screenshot("cut-off");
  }

  @Test
  void aSlowQuestionGivesWayToANewerOne() throws CoreException {
    OpenTrace trace = OpenTrace.open(halo);
    BackgroundRunner runner = BackgroundRunner.quick("Asking", trace.canvas());
    AtomicBoolean begun = new AtomicBoolean();
    List<String> answers = new ArrayList<>();
    runner.<String>ask(
        trace.session(),
        (asked, progress) -> {
          begun.set(true);
          while (true) {
            progress.checkCancelled();
          }
        },
        answers::add);
    Ui.waitUntil("the slow question", begun::get);
    runner.ask(trace.session(), (asked, progress) -> "newer", answers::add);
    OpenTrace.settle();
    assertEquals(List.of("newer"), answers);
  }

  private static Table legend(OpenTrace trace) {
    return Ui.findAll(trace.shell(), Table.class).stream()
        .filter(table -> (table.getStyle() & SWT.CHECK) != 0)
        .findFirst()
        .orElseThrow();
  }
}
