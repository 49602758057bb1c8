package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.handlers.IHandlerService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.Spotlight;
import org.rankline.trace.ui.TraceSession;

/** The Analysis view, on traces of programs with delays of known length. */
class AnalysisTest {
  private static final String VIEW = "org.rankline.trace.ui.analysis";

  @TempDir Path folder;
  private OpenTrace trace;

  @AfterEach
  void close() {
    Ui.page().hideView(Ui.page().findViewReference(VIEW));
    Ui.page().closeAllEditors(false);
  }

  private Analyst open(String name) throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    trace = OpenTrace.open(Ui.testData("traces/" + name));
    return trace.session().analyst();
  }

  private void analyse(String name) throws CoreException {
    open(name);
    Input.key("y");
    Ui.waitUntil("the analysis", () -> trace.says("Analysed on"));
  }

  private Optional<Link> link(String text) {
    return Ui.findAll(trace.shell(), Link.class).stream()
        .filter(link -> link.isVisible() && link.getText().contains(text))
        .findFirst();
  }

  private void click(String text) {
    Ui.waitUntil(text, () -> link(text).isPresent());
    Input.click(link(text).orElseThrow(), new Point(15, 8));
  }

  private Control turnTo(String title) {
    Ui.screenshot(trace.shell(), "analysis");
    CTabItem tab =
        Ui.findAll(trace.shell(), CTabFolder.class).stream()
            .flatMap(tabs -> Stream.of(tabs.getItems()))
            .filter(item -> item.getText().equals(title))
            .findFirst()
            .orElseThrow();
    Input.click(tab.getParent(), new Point(tab.getBounds().x + 12, tab.getBounds().y + 10));
    Ui.waitUntil(title, tab.getControl()::isVisible);
    OpenTrace.settle();
    return tab.getControl();
  }

  private static double millis(String duration) {
    return Double.parseDouble(duration.replace(" ms", ""));
  }

  /** Rank 0 sends to rank 1 50 ms late, five times. */
  @Test
  void aFindingLeadsToItsPlaceInTheTimeline() throws CoreException {
    analyse("late-sender.clog2");
    TraceSession session = trace.session();
    BitSet sender = new BitSet();
    sender.set(0);
    session.setArrangement(session.arrangement().hide(sender, session.overview()));
    click("in MPI_Recv for rank 0");
    Ui.waitUntil("the victim", () -> session.selected() != null);
    Place place = session.analyst().spotlight().place();
    assertEquals("MPI_Recv", session.selected().title());
    assertEquals("MPI_Send", session.look().name(place.cause().category()));
    assertEquals(List.of(1, 0), List.of(place.victim().timeline(), place.cause().timeline()));
    assertEquals(50e6, place.cause().start() - place.victim().start(), 2.5e6);
    Viewport view = session.view();
    assertTrue(view.shows(0) && view.shows(1));
    assertEquals(view.width() / 4.0, view.x(place.victim().start()), view.width() / 4.0);
    assertEquals(100e6, view.range().length(), 5e6);

    trace.shown();
    Input.key("x");
    Input.key("c");
    Ui.waitUntil("the drawings", () -> trace.says("waits are hatched  ·  critical path"));
    ImageData screen = trace.screenshot("analysis-findings");
    Theme theme = session.look().theme();
    Point victim = trace.at(1, place.victim().end() / 1e9, 0.5);
    assertEquals(theme.alarm(), trace.colorNear(screen, new Point(victim.x - 9, victim.y)));
    Point cause = trace.at(0, place.cause().start() / 1e9, 0.5);
    assertEquals(theme.accent(), trace.colorNear(screen, new Point(cause.x - 7, cause.y)));
    Input.key("Escape");
    Ui.waitUntil("no highlight", () -> session.analyst().spotlight().place() == null);

    Table waits = Ui.findAll(turnTo("Wait States"), Table.class).get(0);
    TableItem late =
        Stream.of(waits.getItems())
            .filter(row -> row.getText(0).equals("Late sender"))
            .findFirst()
            .orElseThrow();
    assertEquals(250, millis(late.getText(2)), 12.5);
    assertTrue(late.getText(6).startsWith("rank 0 (100%)"), late.getText(6));
    waits.setSelection(late);
    waits.setFocus();
    Input.key("Return");
    Ui.waitUntil("the wait", () -> place.equals(session.analyst().spotlight().place()));
    trace.screenshot("analysis-waits");

    TableItem longest = Ui.findAll(turnTo("Critical Path"), Table.class).get(1).getItem(0);
    assertEquals("rank 0", longest.getText(0));
    assertEquals(250, millis(longest.getText(1)), 12.5);
    trace.screenshot("analysis-path");
  }

  @Test
  void thePinOfADistantCauseIsNotRemembered() throws CoreException, IOException {
    Path file = Files.copy(Ui.testData("traces/late-sender.clog2"), folder.resolve("far.clog2"));
    trace = OpenTrace.open(file);
    Input.key("y");
    click("in MPI_Recv for rank 0");
    TraceSession session = trace.session();
    Ui.waitUntil("the victim", () -> session.selected() != null);
    BitSet last = new BitSet();
    last.set(3);
    RowArrangement own = session.arrangement().hide(last, session.overview());
    session.setArrangement(own);
    // With room for one row, even a neighbour is distant.
    Control canvas = trace.shown().shell().getDisplay().getFocusControl();
    canvas.setSize(canvas.getSize().x, canvas.getSize().y - session.view().height() + 20);
    Spotlight spotlight = session.analyst().spotlight();
    spotlight.show(spotlight.place(), session.selected());
    assertEquals(1, session.view().rows().pinned());

    Ui.page().closeAllEditors(false);
    TraceSession again = OpenTrace.open(file).session();
    Ui.waitUntil("the rows", () -> !again.arrangement().equals(RowArrangement.DEFAULT));
    assertEquals(own.toText(), again.arrangement().toText());
  }

  /** Rank r computes for 20 (r + 1) ms, five times, so the balance is 50 / 80. */
  @Test
  void efficiencyFollowsTheSelectedRangeAndIsExported()
      throws CoreException, CommandException, IOException {
    analyse("imbalance.clog2");
    turnTo("Efficiency");
    assertTrue(trace.says("load balance 62% (low)") || trace.says("load balance 63% (low)"));
    trace.screenshot("analysis-efficiency");
    // Between 25 and 35 ms into the run, only rank 0 waits.
    long start = trace.session().analyst().analysis().report().run().from();
    trace.session().selectRange(new TimeRange(start + 25_000_000, start + 35_000_000));
    Ui.waitUntil("the range", () -> trace.says("Parallel efficiency 75% (low)"));

    Path file = folder.resolve("ranks.csv");
    String script =
        "xdotool search --sync --onlyvisible --name 'Export Analysis' windowfocus --sync sleep 1"
            + " && xdotool key ctrl+a type \"$0\" && xdotool sleep 0.5 key Return";
    new ProcessBuilder("sh", "-c", script, file.toString()).start();
    Ui.page()
        .showView(VIEW)
        .getSite()
        .getService(IHandlerService.class)
        .executeCommand("org.rankline.trace.ui.exportAnalysis", null);
    Ui.waitUntil("the file", 10, () -> Files.exists(file));
    assertEquals(
        List.of(0.0, 0.01, 0.01, 0.01),
        Files.readAllLines(file).stream()
            .skip(1)
            .map(line -> Double.valueOf(line.split(",")[1]))
            .toList());
  }

  @Test
  void itWorksOnlyWhenWantedAndOnlyOnce() throws CoreException {
    Analyst analyst = open("user-states.clog2");
    OpenTrace first = trace;
    assertEquals(Analyst.State.IDLE, analyst.state());
    Ui.waitUntil(
        "a start",
        () -> {
          analyst.want();
          return analyst.state() == Analyst.State.RUNNING;
        });
    analyst.cancel();
    Input.key("y");
    Ui.waitUntil("the notice", () -> trace.says("The analysis was cancelled."));
    assertNull(analyst.analysis());
    click("Try again");
    Ui.waitUntil("the verdict", () -> trace.says("Nothing found"));
    trace.screenshot("analysis-healthy");
    Object analysis = analyst.analysis();

    open("backward.clog2");
    Ui.waitUntil("the repair", () -> trace.says("Analysed on repaired clocks"));
    trace.screenshot("analysis-repaired");
    click("Use the recorded clocks");
    Ui.waitUntil("the warning", () -> trace.says("recorded clocks that disagree"));
    trace.screenshot("analysis-skewed");
    click("Repair the clocks");
    Ui.waitUntil("the repair", () -> link("Use the recorded clocks").isPresent());
    assertFalse(trace.says("still disagree"));

    Ui.page().activate(first.editor());
    assertTrue(trace.says("Nothing found"));
    assertSame(analysis, analyst.analysis());
  }

  @Test
  void boundsSaySoUntilTheRootIsNamed() throws CoreException {
    analyse("collectives.clog2");
    Table waits = Ui.findAll(turnTo("Wait States"), Table.class).get(0);
    BooleanSupplier bounded =
        () -> Stream.of(waits.getItems()).anyMatch(row -> row.getText(2).startsWith("at most "));
    assertTrue(bounded.getAsBoolean());
    trace.screenshot("analysis-bounds");
    Ui.inDialog(
        () -> link("Name the root").orElseThrow().notifyListeners(SWT.Selection, new Event()),
        "Name the Root",
        dialog -> {
          Text rank = Ui.findAll(dialog, Text.class).get(0);
          rank.setText("4");
          assertFalse(dialog.getDefaultButton().isEnabled());
          rank.setText("0");
          dialog.getDefaultButton().notifyListeners(SWT.Selection, new Event());
          return null;
        });
    Ui.waitUntil("the root", () -> trace.says("Rank 0 is taken as the root"));
    OpenTrace.settle();
    assertFalse(bounded.getAsBoolean());
  }
}
