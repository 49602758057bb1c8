package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.file.ResultFile;

/** The history, the baseline, overlays and exports of the Results view. */
class ResultsViewTest {
  private static final String ID = "org.rankline.bench.ui.";
  private static final int SIZES = 20;
  private static final int SLOWED = 3;

  private final IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("history");
  private final IEclipsePreferences stored = InstanceScope.INSTANCE.getNode(ID + "history");
  private final Shell shell = Ui.page().getWorkbenchWindow().getShell();
  private Path folder;
  private IViewPart view;
  private Table history;
  private Table figures;

  @AfterEach
  void cleanUp() throws Exception {
    Ui.page().hideView(view);
    stored.clear();
    project.delete(true, null);
  }

  @Test
  void storedRunsAreComparedOverlaidAndExported() throws Exception {
    project.create(null);
    project.open(null);
    folder = project.getLocation().toFile().toPath();
    write("before.json", 1);
    write("after.json", 2);
    Files.writeString(
        folder.resolve("osu <&>.log"),
        "Job 7 starts\r\n# OSU MPI Latency Test v7.3\r\n# Size          Latency (us)\r\n"
            + "8                       0.90\r\n4096                    1.80\r\n"
            + "1048576               150.00\r\n");
    project.refreshLocal(IResource.DEPTH_INFINITE, null);
    Properties sample = new Properties();
    try (Reader in = Files.newBufferedReader(Ui.testData("bench/history-v1.prefs"))) {
      sample.load(in);
    }
    sample.forEach((key, value) -> stored.put((String) key, (String) value));
    reopen();
    assertEquals(List.of("\u26a0 after", "Baseline: before"), column(history, 0));
    assertEquals(List.of("node1, node2", "node1, node3"), column(history, 1));

    choose(0);
    Ui.waitUntil("the comparison", () -> says("1 slower, 0 faster, 19 the same"));
    assertEquals("100.0% slower", column(figures, 11).get(SLOWED));
    assertEquals(List.of("2.00", "2.40"), List.of(cell(9), cell(10)));
    assertTrue(says("Latency 1.00 \u00b5s"));
    Event hover = new Event();
    hover.x = 130;
    find(Canvas.class).notifyListeners(SWT.MouseMove, hover);
    Ui.screenshot(shell, "results-baseline");
    find(Canvas.class).notifyListeners(SWT.MouseExit, hover);
    assertTrue(Files.readString(export("Text", "report.txt")).contains("Communication: Ping-pong"));
    onePe(true);
    assertEquals("1.00", cell(3));
    onePe(false);

    IDE.openEditor(Ui.page(), project.getFile("osu <&>.log"), ID + "resultOpener");
    Ui.waitUntil("the text", () -> figures.getItemCount() == 3);
    assertEquals(List.of("\u2013", "0.90", "\u2013"), List.of(cell(2), cell(3), cell(10)));
    Combo quantity = Ui.findAll(panel(), Combo.class).get(1);
    quantity.select(1);
    quantity.notifyListeners(SWT.Selection, null);
    Ui.screenshot(shell, "results-overlay");
    String svg = Files.readString(export("Svg", "chart.svg"));
    for (String text : List.of("osu &lt;&amp;&gt;.log", "after", "before (baseline)")) {
      assertTrue(svg.contains(">" + text + "</text>"), text);
    }
    ImageData png = new ImageData(export("Png", "chart.png").toString());
    int[] row = new int[png.width];
    png.getPixels(0, png.height / 2, png.width, row, 0);
    assertTrue(
        Arrays.stream(row).mapToObj(png.palette::getRGB).anyMatch(c -> c.blue > c.red + 80),
        "the first curve crosses the middle");
    List<String> csv = Files.readAllLines(export("Csv", "figures.csv"));
    assertEquals(1 + 3 + 2 * SIZES, csv.size());
    assertTrue(csv.get(1).contains(",8,,,0.9,,,"), csv.get(1));

    choose(1);
    run(view, "toggleBaseline", Map.of());
    choose(2);
    run(view, "removeRun", Map.of());
    reopen();
    assertEquals(List.of("osu <&>.log", "Baseline: \u26a0 after"), column(history, 0));
    assertTrue(history.getItem(0).getChecked() && Files.exists(folder.resolve("before.json")));
  }

  @Test
  void theViewHasTheOutcomesOfCompareAndDrawsWhatIsJudged() throws Exception {
    project.create(null);
    project.open(null);
    folder = project.getLocation().toFile().toPath();
    // One stray case gives the baseline the mean of the slow run, with a tenth of its median.
    writeCases("base.json", 1, 1, 1, 1, 46);
    writeCases("slow.json", 10, 10, 10, 10, 10);
    writeCases("rerun.json", 1.02, 1.05, 1.05, 1.06, 1.08);
    writeCases("noisy.json", 0.9, 0.9, 1.5, 3, 4);
    Files.copy(Ui.testData("bench/tables/barrier-base.txt"), folder.resolve("barrier.txt"));
    project.refreshLocal(IResource.DEPTH_INFINITE, null);
    reopen();
    open("base.json", "base.json");
    run(view, "toggleBaseline", Map.of());

    open("slow.json", "Fail against");
    assertEquals("900.0% slower", cell(11));
    Canvas chart = find(Canvas.class);
    Event hover = new Event();
    hover.x = 130;
    chart.notifyListeners(SWT.MouseMove, hover);
    Ui.screenshot(shell, "results-fail");
    chart.notifyListeners(SWT.MouseExit, hover);
    String svg = Files.readString(export("Svg", "chart.svg"));
    List<List<String>> curves =
        Pattern.compile("<polyline[^>]*>")
            .matcher(svg)
            .results()
            .map(MatchResult::group)
            .filter(line -> line.contains("stroke-width=\"2\""))
            .map(line -> List.of(line.replaceFirst(".*points=\"([^\"]*)\".*", "$1").split("[ ,]+")))
            .filter(numbers -> numbers.size() == 2 * SIZES)
            .toList();
    assertEquals(2, curves.size(), svg);
    double apart =
        Double.parseDouble(curves.get(1).get(1)) - Double.parseDouble(curves.get(0).get(1));
    assertTrue(apart > 20, "the baseline lies a decade above the slow run: " + apart);

    open("rerun.json", "Pass against");
    assertEquals("+5.0% same", cell(11));
    open("noisy.json", "too noisy");
    assertTrue(says("Inconclusive against"));
    assertEquals("+50.0% unclear", cell(11));
    Ui.screenshot(shell, "results-inconclusive");
    open("barrier.txt", "barrier.txt");
    assertTrue(says("Inconclusive against"));
    Ui.screenshot(shell, "results-other-measure");
  }

  private void open(String name, String words) throws Exception {
    IDE.openEditor(Ui.page(), project.getFile(name), ID + "resultOpener");
    Ui.waitUntil(words, () -> says(words) && !says("Opening"));
  }

  /** Each size has these cases, as multiples of a time that grows with the size. */
  private void writeCases(String name, double... factors) throws Exception {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < SIZES; i++) {
      long bytes = 8L << i;
      double[] seconds = Arrays.stream(factors).map(f -> f * (2e-6 + bytes / 4e9)).toArray();
      rows.add(new Row(bytes, bytes, new double[][] {seconds, seconds}));
    }
    Report report = new Report("Ping-pong", 2, 100, factors.length, rows);
    ResultFile.write(folder.resolve(name), new Result(List.of(report), Optional.empty()));
  }

  @Test
  void theEmptyViewLeadsToABenchmark() throws Exception {
    reopen();
    Event click = new Event();
    click.text = "run";
    assertTrue(find(Link.class).isVisible());
    String said =
        Ui.inDialog(
            () -> find(Link.class).notifyListeners(SWT.Selection, click),
            "Run Configurations",
            dialog -> {
              new LaunchDialog(dialog).show("Benchmark");
              return LaunchDialog.text(dialog);
            });
    assertTrue(said.contains("Measure MPI bandwidth"), said);
  }

  /** The first size takes 1.6, 2 and 2.4 microseconds on rank 1, and half of that on rank 0. */
  private void write(String name, double slowdown) throws Exception {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < SIZES; i++) {
      long bytes = 8L << i;
      double t = (2e-6 + (bytes - 8) / 4e9) * (i == SLOWED ? slowdown : 1);
      double[][] seconds = {{0.4 * t, 0.5 * t, 0.6 * t}, {0.8 * t, t, 1.2 * t}};
      rows.add(new Row(bytes, bytes, seconds));
    }
    Report report = new Report("Ping-pong", 2, 100, 3, rows);
    ResultFile.write(folder.resolve(name), new Result(List.of(report), Optional.empty()));
  }

  private void reopen() throws Exception {
    Ui.page().hideView(Ui.page().findView(ID + "results"));
    view = Ui.page().showView(ID + "results");
    history = table("Where and how");
    figures = table("Ave MB/s");
  }

  private Table table(String title) {
    return Ui.findAll(shell, Table.class).stream()
        .filter(table -> Stream.of(table.getColumns()).anyMatch(c -> c.getText().equals(title)))
        .findFirst()
        .orElseThrow();
  }

  private void choose(int line) {
    Event event = new Event();
    event.item = history.getItem(line);
    history.setSelection(line);
    history.notifyListeners(SWT.Selection, event);
  }

  private void onePe(boolean on) {
    find(Button.class).setSelection(on);
    find(Button.class).notifyListeners(SWT.Selection, null);
  }

  private Path export(String format, String name) throws Exception {
    return export(view, format, folder.resolve(name));
  }

  static Path export(IViewPart view, String format, Path file) throws Exception {
    run(view, "export" + format, Map.of("file", file.toString()));
    Ui.waitUntil(
        "the word in the status line",
        () ->
            Ui.findAll(view.getSite().getShell(), CLabel.class).stream()
                .anyMatch(line -> ("Saved " + file).equals(line.getText())));
    return file;
  }

  private static void run(IViewPart view, String command, Map<String, String> parameters)
      throws Exception {
    Ui.page().activate(view);
    ICommandService commands = view.getSite().getService(ICommandService.class);
    view.getSite()
        .getService(IHandlerService.class)
        .executeCommand(
            ParameterizedCommand.generateCommand(commands.getCommand(ID + command), parameters),
            null);
  }

  private Control panel() {
    return history.getParent();
  }

  private <T extends Control> T find(Class<T> type) {
    return Ui.findAll(panel(), type).get(0);
  }

  private boolean says(String words) {
    return Ui.findAll(panel(), Label.class).stream().anyMatch(l -> l.getText().contains(words));
  }

  private String cell(int column) {
    return figures.getItem(0).getText(column);
  }

  private static List<String> column(Table table, int index) {
    return Stream.of(table.getItems()).map(item -> item.getText(index)).toList();
  }
}
