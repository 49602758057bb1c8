package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.cli.Main;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.IndexCache;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.Clock;
import org.rankline.trace.ui.TraceSession;

/** Asks the workbench and the command line the same questions, with the defaults of each. */
class FrontEndsTest {
  private static final List<String> VIEWS = List.of("analysis", "messages", "range");

  @TempDir Path folder;
  private Path file;
  private OpenTrace trace;

  @AfterEach
  void close() {
    VIEWS.forEach(
        view -> Ui.page().hideView(Ui.page().findViewReference("org.rankline.trace.ui." + view)));
    Ui.page().closeAllEditors(false);
  }

  /** Some of its waits begin before the last rank has left MPI_Init. */
  @Test
  void onSoundClocks() throws CoreException {
    compare("halo16.clog2", Clock.RECORDED);
  }

  /** Rank 1's clock is 20 ms behind. */
  @Test
  void whereMessagesRunBackward() throws CoreException {
    compare("backward.clog2", Clock.REPAIRED);
  }

  @Test
  void whereOnlyCollectivesContradictTheClocks() throws CoreException {
    compare("collectives.clog2", Clock.REPAIRED);
  }

  private void compare(String name, Clock expected) throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    file = Ui.testData("traces/" + name);
    trace = OpenTrace.open(file);
    TraceSession session = trace.session();
    Input.key("y");
    Ui.waitUntil("the analysis", () -> session.analyst().analysis() != null);
    assertEquals(expected, session.trace().clock());
    compareFindings(List.of());
    compareAnalysis(List.of());

    // It begins before the trace, which both must cut it to.
    TimeRange range = new TimeRange(-1_000_000_000, session.overview().end() / 2);
    session.selectRange(range);
    List<String> flags =
        List.of("--from=" + Times.seconds(range.from()), "--to=" + Times.seconds(range.to()));
    compareFindings(flags);
    compareAnalysis(flags);
    compareMessages(flags);
    compareProfile(flags, expected);
  }

  private void compareFindings(List<String> flags) {
    turnTo("Findings");
    for (Map<String, String> finding : csv("analyze", flags, "--csv=findings")) {
      assertTrue(trace.says(duration(finding.get("seconds"))), finding.toString());
      assertTrue(
          Ui.findAll(trace.shell(), Link.class).stream()
              .anyMatch(link -> link.getText().contains(finding.get("text"))),
          finding.toString());
    }
    assertEquals(
        csv("analyze", flags, "--csv=causes").stream()
            .map(
                row ->
                    "rank "
                        + row.get("process")
                        + (row.get("atMost").equals("true") ? " at most " : " ")
                        + duration(row.get("seconds")))
            .toList(),
        rows(turnTo("Causes"), 0, 2));
    assertEquals(
        csv("analyze", flags, "--csv=imbalance").stream()
            .map(row -> row.get("category") + " " + duration(row.get("seconds")))
            .toList(),
        rows(turnTo("Critical Path"), 0, 1));
  }

  private void compareAnalysis(List<String> flags) {
    Control page = turnTo("Wait States");
    for (Button by : Ui.findAll(page, Button.class)) {
      by.setSelection(by.getText().equals("Call"));
      by.notifyListeners(SWT.Selection, new Event());
    }
    OpenTrace.settle();
    List<String> waits =
        csv("analyze", flags, "--csv=calls").stream()
            .filter(row -> row.get("notComputed").isEmpty())
            .map(
                row ->
                    row.get("call")
                        + (row.get("atMost").equals("true") ? " at most " : " ")
                        + duration(row.get("seconds")))
            .sorted()
            .toList();
    assertFalse(waits.isEmpty());
    assertEquals(
        waits,
        rows(page, 1, 2).stream().filter(row -> !row.contains("not computed")).sorted().toList());

    turnTo("Efficiency");
    Map<String, String> efficiency = csv("analyze", flags, "--csv=efficiency").get(0);
    assertTrue(
        trace.says(
            "Parallel efficiency "
                + Phrases.percent(Double.parseDouble(efficiency.get("parallel")))),
        efficiency.toString());
    assertTrue(
        trace.says(
            "load balance " + Phrases.percent(Double.parseDouble(efficiency.get("loadBalance")))),
        efficiency.toString());
  }

  private void compareMessages(List<String> flags) throws CoreException {
    Ui.page().showView("org.rankline.trace.ui.messages");
    long messages =
        csv("analyze", flags, "--csv=matrix").stream()
            .mapToLong(row -> Long.parseLong(row.get("messages")))
            .sum();
    String said =
        messages == 0 ? "no point-to-point" : Phrases.counted(messages, "message", "messages");
    Ui.waitUntil(said, () -> trace.says(" s: " + said));
  }

  private void compareProfile(List<String> flags, Clock clock) throws CoreException {
    Ui.page().showView("org.rankline.trace.ui.range");
    Ui.waitUntil("the range", () -> trace.says("Selected range: "));
    OpenTrace.settle();
    Table table =
        Ui.findAll(trace.shell(), Table.class).stream()
            .filter(
                found ->
                    found.isVisible()
                        && found.getColumnCount() == 5
                        && found.getColumn(2).getText().equals("Inclusive"))
            .findFirst()
            .orElseThrow();
    assertEquals(
        csv("profile", flags, "--csv", "--clock=" + clock).stream()
            .map(
                row ->
                    row.get("name")
                        + " "
                        + (row.get("kind").equals("event") || row.get("inclusive").isEmpty()
                            ? ""
                            : duration(row.get("inclusive"))))
            .sorted()
            .toList(),
        rows(table, 0, 2).stream().sorted().toList());
  }

  private Control turnTo(String title) {
    CTabItem tab =
        Ui.findAll(trace.shell(), CTabFolder.class).stream()
            .flatMap(tabs -> Stream.of(tabs.getItems()))
            .filter(item -> item.getText().equals(title))
            .findFirst()
            .orElseThrow();
    tab.getParent().setSelection(tab);
    tab.getParent().notifyListeners(SWT.Selection, new Event());
    OpenTrace.settle();
    return tab.getControl();
  }

  /** Two columns of the first table in the control. */
  private static List<String> rows(Control control, int name, int figure) {
    return Stream.of(Ui.findAll(control, Table.class).get(0).getItems())
        .map(row -> row.getText(name) + " " + row.getText(figure))
        .toList();
  }

  private static String duration(String seconds) {
    return Times.duration(new BigDecimal(seconds).movePointRight(9).longValueExact());
  }

  /** The rows that a command prints, by the names in its header. */
  private List<Map<String, String>> csv(String command, List<String> flags, String... more) {
    List<String> words = new ArrayList<>(List.of(command, file.toString()));
    words.addAll(flags);
    words.addAll(List.of(more));
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new PrintWriter(out),
            new PrintWriter(err),
            Map.of(IndexCache.FOLDER, folder.toString()),
            Progress.NONE);
    assertEquals(0, Main.run(terminal, words.toArray(String[]::new)), err.toString());
    List<String[]> lines =
        out.toString()
            .lines()
            .map(line -> line.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1))
            .toList();
    List<Map<String, String>> rows = new ArrayList<>();
    for (String[] cells : lines.subList(1, lines.size())) {
      Map<String, String> row = new HashMap<>();
      for (int i = 0; i < cells.length; i++) {
        row.put(lines.get(0)[i], cells[i].replace("\"", ""));
      }
      rows.add(row);
    }
    return rows;
  }
}
