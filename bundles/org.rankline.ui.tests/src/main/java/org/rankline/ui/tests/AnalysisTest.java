package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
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
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Theme;
import org.rankline.trace.service.AnalysisRequest.Analyze;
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
    Control shown = trace.turnTo(title);
    OpenTrace.settle();
    return shown;
  }

  private static double millis(String duration) {
    return Double.parseDouble(duration.replace(" ms", ""));
  }

  private Finding firstFinding() {
    return trace.session().analyst().analysis().report().findings().get(0);
  }

  private Chain clickToChain(String text) {
    Spotlight spotlight = trace.session().analyst().spotlight();
    Chain before = spotlight.chain();
    click(text);
    Ui.waitUntil("the chain", () -> !spotlight.chain().equals(before));
    return spotlight.chain();
  }

  private static List<String> parts(Chain chain) {
    return chain.steps().stream()
        .map(step -> step.timeline() + " " + step.part())
        .distinct()
        .sorted()
        .toList();
  }

  /** Five times, rank 0 sends to rank 1 50 ms late, for which ranks 2 and 3 wait in a barrier. */
  @Test
  void aFindingLeadsToItsChainInTheTimeline() throws CoreException {
    analyse("late-sender.clog2");
    TraceSession session = trace.session();
    BitSet sender = new BitSet();
    sender.set(0);
    session.setArrangement(session.arrangement().hide(sender, session.overview()));
    Chain chain = clickToChain(firstFinding().text());
    assertEquals(List.of("0 WORK", "1 RELAY", "2 VICTIM", "3 VICTIM"), parts(chain));
    Chain.Step work = chain.steps().get(0);
    assertEquals(50e6, work.nanos(), 2.5e6);
    assertTrue(IntStream.range(0, 4).allMatch(session.view()::shows));
    assertEquals(100e6, session.view().range().length(), 5e6);

    trace.shown();
    Input.key("x");
    Input.key("c");
    Ui.waitUntil("the drawings", () -> trace.says("waits are hatched  ·  critical path"));
    ImageData screen = trace.screenshot("analysis-findings");
    Theme theme = session.look().theme();
    List<Integer> tags = new ArrayList<>();
    for (int rank = 0; rank < 4; rank++) {
      Point end = trace.at(rank, work.to() / 1e9, 0.5);
      tags.add(trace.colorNear(screen, new Point(end.x - 14, end.y + 6)));
    }
    assertEquals(List.of(theme.accent(), theme.faint(), theme.alarm(), theme.alarm()), tags);

    Input.key("Escape");
    Ui.waitUntil("no highlight", () -> session.analyst().spotlight().chain().steps().isEmpty());
    TableItem cause = Ui.findAll(turnTo("Causes"), Table.class).get(0).getItem(0);
    assertEquals(List.of("rank 0", "delay"), List.of(cause.getText(0), cause.getText(1)));
    assertEquals(250 + 2 * 200, millis(cause.getText(2)), 30);
    trace.screenshot("analysis-causes");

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
    Ui.waitUntil("the wait", () -> session.analyst().spotlight().place() != null);
    Place place = session.analyst().spotlight().place();
    assertEquals(List.of(1, 0), List.of(place.victim().timeline(), place.cause().timeline()));
    assertEquals(50e6, place.cause().start() - place.victim().start(), 2.5e6);
    trace.screenshot("analysis-waits");

    TableItem longest = Ui.findAll(turnTo("Critical Path"), Table.class).get(1).getItem(0);
    assertEquals("rank 0", longest.getText(0));
    assertEquals(250, millis(longest.getText(1)), 12.5);
    trace.screenshot("analysis-path");
  }

  @Test
  void findingsFollowTheSelectionWhichAClickLeavesAlone() throws CoreException {
    analyse("late-sender.clog2");
    TraceSession session = trace.session();
    long start = session.analyst().analysis().report().run().from();
    // All three others wait throughout these 20 ms of the second delay.
    TimeRange range = new TimeRange(start + 60_000_000, start + 80_000_000);
    session.selectRange(range);
    Ui.waitUntil("the cost", () -> trace.says(Times.duration(3 * range.length())));
    Finding finding = trace.ask(new Analyze(session.analyst().root(), range)).findings().get(0);
    Chain.Step work = clickToChain(finding.text()).steps().get(0);
    assertTrue(range.meets(work.from(), work.to()));
    assertEquals(range, session.selectedRange());

    String wait = finding.waits().get(0).text();
    assertTrue(link(wait).isPresent());
    Input.key("Left");
    Ui.waitUntil("the fold", () -> link(wait).isEmpty());
    Input.key("Right");
    Ui.waitUntil("the waits", () -> link(wait).isPresent());
  }

  /** The last of 1,000 ranks comes late to a barrier. */
  @Test
  void aDistantCauseIsPinnedAndThePinIsNotRemembered() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    Path file = folder.resolve("far.toy");
    trace =
        OpenTrace.open(Files.writeString(file, ToyFormat.MAGIC + "1\n".repeat(999) + "5000000"));
    TraceSession session = trace.session();
    BitSet one = new BitSet();
    one.set(500);
    RowArrangement own = session.arrangement().hide(one, session.overview());
    session.setArrangement(own);
    Input.key("y");
    Ui.waitUntil("the analysis", () -> trace.says("Analysed on"));
    Chain chain = clickToChain(firstFinding().text());
    trace.screenshot("analysis-distant");
    assertEquals(999, chain.steps().get(0).timeline());
    assertTrue(session.view().shows(999) && session.view().shows(chain.steps().get(1).timeline()));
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
    trace.screenshot("analysis-cancelled");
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
