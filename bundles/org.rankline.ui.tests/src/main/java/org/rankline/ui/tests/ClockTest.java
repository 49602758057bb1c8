package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.BitSet;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.handlers.IHandlerService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.ui.TraceSession;

/** The editor on a trace whose rank 1 has a clock that is 20 ms behind. */
class ClockTest {
  private OpenTrace trace;
  private TraceSession session;
  private Path file;
  @TempDir Path folder;

  @BeforeEach
  void open() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    file = Files.copy(Ui.testData("traces/backward.clog2"), folder.resolve("run.clog2"));
    trace = OpenTrace.open(file);
    session = trace.session();
  }

  @AfterEach
  void closeAll() {
    Ui.page().closeAllEditors(false);
  }

  @Test
  void theBannerOffersTheRepairAndTheWayBack() {
    trace.screenshot("clocks-recorded");
    click("Repair clocks");
    Ui.waitUntil("the repair", () -> session.repair() != null);
    assertEquals(0, session.overview().backwardArrows());
    assertEquals(20e6, session.repair().largestShift(), 0.1e6);
    assertTrue(trace.says(session.repair().describe()));
    trace.screenshot("clocks-repaired");
    click("Show recorded clocks");
    Ui.waitUntil("the recorded clocks", () -> session.repair() == null);
    assertEquals(6, session.overview().backwardArrows());
    assertFalse(trace.says("Clocks repaired"));
  }

  @Test
  void theCommandSwapsTheTraceAndKeepsTheView() throws CommandException {
    long middle = session.overview().end() / 2;
    TimeRange marked = new TimeRange(middle, middle + 1_000_000);
    session.selectRange(marked);
    Ui.inDialog(
        () -> Input.key("b"),
        "Add Bookmark",
        shell -> {
          Input.focus(shell);
          Input.type("x");
          Input.key("Return");
          Ui.waitUntil("the dialog to close", 5, shell::isDisposed);
          return null;
        });
    trace.shown();
    BitSet one = new BitSet();
    one.set(1);
    session.setLook(session.look().with(one, choice -> choice.withVisible(false)));
    RowArrangement arranged = session.arrangement().togglePins(one, session.overview());
    session.setArrangement(arranged);
    session.changeView(view -> view.show(middle / 2, middle / 4, session.bounds()));
    TimeRange zoom = session.view().range();

    for (boolean repaired : new boolean[] {true, false}) {
      run("repairClocks");
      Ui.waitUntil("the other clocks", () -> session.repair() != null == repaired);
      assertEquals(zoom, session.view().range());
      assertEquals(one, session.look().hidden());
      assertEquals(arranged, session.arrangement());
      assertEquals(0, session.view().rows().rowOf(1));
      Input.key("bracketright");
      assertEquals(marked, session.selectedRange());
      session.changeView(view -> view.show(zoom.from(), zoom.length(), session.bounds()));
    }
  }

  @Test
  void aReloadKeepsTheChoiceOfClocks() throws CommandException, IOException {
    session.showRepaired(true);
    session.showRepaired(false);
    reload();
    assertNull(session.repair());

    session.showRepaired(true);
    Ui.waitUntil("the repair", () -> session.repair() != null);
    reload();
    Ui.waitUntil("the repair again", () -> session.repair() != null);

    Files.copy(Ui.testData("traces/halo16.clog2"), file, StandardCopyOption.REPLACE_EXISTING);
    reload();
    TraceSnapshot sound = session.trace();
    Ui.waitUntil("the verdict", () -> trace.says("The clocks need no repair"));
    assertSame(sound, session.trace());
    assertNull(session.repair());
    assertEquals(16, session.overview().processes());
  }

  private void reload() throws CommandException {
    TraceSnapshot former = session.trace();
    run("reload");
    Ui.waitUntil("the reload", () -> session.trace() != former);
  }

  private void run(String command) throws CommandException {
    trace
        .editor()
        .getSite()
        .getService(IHandlerService.class)
        .executeCommand("org.rankline.trace.ui." + command, null);
  }

  private void click(String text) {
    Input.click(
        Ui.findAll(trace.shell(), Link.class).stream()
            .filter(link -> link.isVisible() && link.getText().contains(text))
            .findFirst()
            .orElseThrow(),
        new Point(10, 8));
  }
}
