package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Shape;

/** The editor on recordings, and its exports in other formats. */
class RunDetailsTest {
  private static final String EDITOR = "org.rankline.trace.ui.editor";

  @TempDir Path folder;

  @BeforeEach
  void enlarge() {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
  }

  @AfterEach
  void closeAll() {
    Ui.page().closeAllEditors(false);
  }

  private static OpenTrace openFolder(Path path) throws CoreException {
    return OpenTrace.of(IDE.openEditor(Ui.page(), path.toUri(), EDITOR, true)).shown();
  }

  @Test
  void theFolderOfARecordingOpens() throws CoreException {
    OpenTrace trace = openFolder(Ui.testData("recorder/assorted-v2"));
    assertEquals(4, trace.session().overview().processes());
    trace.screenshot("recording-folder");
  }

  /** Two ranks of one host each call MPI_Barrier 100 times, recorded with a limit of 0. */
  @Test
  void aRecordingWithoutTimelineShowsItsTotals() throws CoreException {
    OpenTrace trace = OpenTrace.open(Ui.testData("recorder/totals-v3.rankline"));
    assertTrue(trace.says("no timeline"));
    Table legend =
        Ui.findAll(trace.shell(), Table.class).stream()
            .filter(table -> (table.getStyle() & SWT.CHECK) != 0)
            .findFirst()
            .orElseThrow();
    TableItem barrier =
        Stream.of(legend.getItems())
            .filter(row -> row.getText(0).equals("MPI_Barrier"))
            .findFirst()
            .orElseThrow();
    assertEquals(List.of("", "200"), List.of(barrier.getText(1), barrier.getText(4)));
    Input.key("y");
    Ui.waitUntil("the analysis", () -> trace.says("Analysed on"));
    assertFalse(trace.says("Nothing found"));
    trace.screenshot("recording-totals");
    Ui.page().hideView(Ui.page().findViewReference("org.rankline.trace.ui.analysis"));
  }

  /** In each of halo16's 12 steps, 16 ranks send 4 messages. */
  @Test
  void exportsOpenAgainWithAllMessages() throws CoreException, IOException {
    OpenTrace trace = OpenTrace.open(Ui.testData("traces/halo16.clog2"));
    Path log = typeIntoNextDialog("copy.clog2");
    run(trace, "exportClog2");
    Ui.waitUntil("the file", () -> Files.exists(log));
    Path archive = typeIntoNextDialog("copy.otf2");
    run(trace, "exportOtf2");
    Ui.waitUntil("the archive", () -> Files.exists(archive));
    for (Path file : List.of(log, archive)) {
      assertEquals(768, OpenTrace.open(file).session().overview().count(Shape.ARROW));
    }
  }

  /** The states of this trace have info text, for which OTF2 has no place. */
  @Test
  void anExportThatLeavesSomethingOutSaysSo() throws CoreException, IOException {
    OpenTrace trace = OpenTrace.open(Ui.testData("traces/user-states.clog2"));
    Path archive = typeIntoNextDialog("states.otf2");
    Ui.inDialog(
        () -> run(trace, "exportOtf2"),
        "Export Trace for Vampir, Scalasca and pipit",
        note -> Ui.screenshot(note, "export-note"));
    assertTrue(Files.exists(archive));
  }

  private Path typeIntoNextDialog(String name) throws IOException {
    Path file = folder.resolve(name);
    String script =
        "xdotool search --sync --onlyvisible --name 'Export Trace' windowfocus --sync sleep 1"
            + " && xdotool key ctrl+a type \"$0\" && xdotool sleep 0.5 key Return";
    new ProcessBuilder("sh", "-c", script, file.toString()).start();
    return file;
  }

  private static void run(OpenTrace trace, String command) {
    trace.shown();
    try {
      trace
          .editor()
          .getSite()
          .getService(IHandlerService.class)
          .executeCommand("org.rankline.trace.ui." + command, null);
    } catch (CommandException e) {
      throw new AssertionError(e);
    }
  }
}
