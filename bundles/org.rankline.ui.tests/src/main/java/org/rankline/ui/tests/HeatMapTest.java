package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.bench.Result;
import org.rankline.bench.file.ResultFile;
import org.rankline.bench.scan.Scan;

/** Pair scans in the Results view. */
class HeatMapTest {
  private final IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("scans");
  private final Shell shell = Ui.page().getWorkbenchWindow().getShell();

  @Test
  void aSlowLinkCanBeFoundWithTheMouseAmongFewHostsOrMany(@TempDir Path folder) throws Exception {
    Random random = new Random(1);
    List<Scan.Link> links = new ArrayList<>();
    for (int a = 0; a < 256; a++) {
      for (int b = a + 1; b < 256; b++) {
        double slowing =
            a == 40 && b == 200 ? 5 : a == 130 || b == 130 ? 3 : 1 + 0.1 * random.nextDouble();
        links.add(new Scan.Link(a, b, new double[] {slowing * 1e-3}));
      }
    }
    Scan scan =
        new Scan(
            IntStream.range(0, 256).mapToObj(host -> "cn" + host).toList(), 1_000_000, 1, links);
    Path large = folder.resolve("large.json");
    ResultFile.write(large, new Result(List.of(), Optional.empty(), Optional.of(scan)));
    project.create(null);
    project.open(null);
    IViewPart view = Ui.page().showView("org.rankline.bench.ui.results");
    try {
      check(
          Path.of(System.getProperty("rankline.root"), "testdata/bench/pair-scan-v1.json"),
          "n3",
          "n1 <-> n5: slow\n200 MB/s");
      Control matrix = findings("n3").orElseThrow().getParent().getChildren()[1];
      Ui.page().activate(view);
      Input.focus(shell);
      findings("n3").orElseThrow().setFocus();
      Input.key("Tab");
      assertTrue(matrix.isFocusControl());
      IntStream.range(0, 4).forEach(step -> Input.key("Right"));
      Ui.waitUntil(
          "the reading", () -> LaunchDialog.text(shell).contains("n1 <-> n5: slow, 200 MB/s"));
      Input.key("shift+Tab");
      assertFalse(matrix.isFocusControl(), "the focus can leave");
      List<String> csv =
          Files.readAllLines(ResultsViewTest.export(view, "Csv", folder.resolve("links.csv")));
      assertEquals(1 + 6 * 5 / 2, csv.size());
      assertTrue(csv.contains("n1,n5,1000000,10000,200,yes"), csv.toString());
      check(large, "cn130", "cn40 <-> cn200: slow\n400 MB/s");
      String svg = Files.readString(ResultsViewTest.export(view, "Svg", folder.resolve("map.svg")));
      assertTrue(svg.contains(">cn130</text>") && svg.contains("<image"));
    } finally {
      Ui.page().hideView(view);
      project.delete(true, null);
    }
  }

  private void check(Path source, String node, String tip) throws Exception {
    IFile file = project.getFile(source.getFileName().toString());
    file.create(new ByteArrayInputStream(Files.readAllBytes(source)), true, null);
    IDE.openEditor(Ui.page(), file);
    Ui.waitUntil("the findings", () -> findings(node).isPresent());
    Ui.screenshot(shell, "heat-map-" + node);
    Control matrix = findings(node).orElseThrow().getParent().getChildren()[1];
    Set<String> tips = new HashSet<>();
    Event move = new Event();
    for (move.y = 0; move.y < matrix.getSize().y; move.y += 8) {
      for (move.x = 0; move.x < matrix.getSize().x; move.x += 8) {
        matrix.notifyListeners(SWT.MouseMove, move);
        tips.add(String.valueOf(matrix.getToolTipText()));
      }
    }
    assertTrue(tips.stream().anyMatch(text -> text.startsWith(tip)), tip);
  }

  private Optional<StyledText> findings(String node) {
    return Ui.findAll(shell, StyledText.class).stream()
        .filter(text -> text.isVisible() && text.getText().startsWith("Verdict: fail."))
        .filter(text -> text.getText().contains("\nslow node " + node + ":"))
        .findFirst();
  }
}
