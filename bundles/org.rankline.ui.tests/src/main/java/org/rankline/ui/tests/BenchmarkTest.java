package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.rankline.app.SampleProject;
import org.rankline.bench.RunInfo;
import org.rankline.bench.file.ResultFile;

/** The benchmark as a user meets it, on the real Open MPI. */
class BenchmarkTest {
  private static final String ID = "org.rankline.bench.ui.";
  // Jobs are no children of the workbench, so a count of its own tells this run from others.
  private static final String ENDLESS = "" + (20_000 + ProcessHandle.current().pid() % 10_000);
  private static final Path DATA = Path.of(System.getProperty("rankline.root"), "testdata");

  @RegisterExtension final Launches launches = new Launches("benchmarks");
  private final IProject project = launches.project;
  private final Shell shell = Ui.page().getWorkbenchWindow().getShell();
  private IViewPart view;
  private Table table;

  @BeforeEach
  void openView() throws CoreException {

    view = Ui.page().showView(ID + "results");
    table =
        Ui.findAll(shell, Table.class).stream()
            .filter(
                found ->
                    found.getColumnCount() > 7 && found.getColumn(7).getText().equals("Ave MB/s"))
            .findFirst()
            .orElseThrow();
  }

  @Test
  void defaultsRunOnTwoRanksAndTheResultOpensAgain() throws Exception {
    ILaunch launch = runToEnd(launches.benchmark().doSave());
    List<String> sizes = IntStream.rangeClosed(3, 22).mapToObj(power -> "" + (1 << power)).toList();
    assertEquals(sizes, column(0));
    for (int row = 0; row < sizes.size(); row++) {
      double microseconds = Double.parseDouble(column(3).get(row));
      double rate = 2 * Double.parseDouble(sizes.get(row)) / microseconds;
      assertEquals(rate, Double.parseDouble(column(7).get(row)), 0.1 + rate * 0.05);
    }
    assertTrue(says("2 ranks") && says("Rave " + column(7).get(19)));
    Ui.waitUntil(
        "the console",
        () ->
            DebugUITools.getConsole(launch.getProcesses()[0]) instanceof TextConsole console
                && console.getDocument().get().matches("(?s).*running.*\n 4194304 .*Saved as.*"));
    Ui.screenshot(shell, "benchmark-results");
    assertTrue(table.isVisible(), "the console must not cover the results");

    List<String> rates = column(7);
    IDE.openEditor(Ui.page(), imported("report/worked-example.json"));
    Ui.waitUntil("another result", () -> table.getItemCount() == 1);
    IDE.openEditor(Ui.page(), saved("results"));
    Ui.waitUntil("the saved result", () -> column(7).equals(rates));
  }

  @Test
  void storedConfigurationOfVersionOneRuns() throws Exception {
    runToEnd(launches.manager.getLaunchConfiguration(imported("bench/benchmark-v1.launch")));
    assertEquals(List.of("1024", "2048", "4096"), column(0));
    assertTrue(says("3 cases of 20 iterations") && says(saved("my runs").getName()));
  }

  @Test
  void rowsArriveDuringTheRunAndTerminateEndsEveryRank() throws Exception {
    ILaunchConfigurationWorkingCopy endless = launches.benchmark();
    endless.setAttribute(ID + "sizes", "8:64M");
    endless.setAttribute(ID + "iterations", ENDLESS);
    ILaunch launch = endless.doSave().launch(ILaunchManager.RUN_MODE, null);
    Ui.waitUntil("the first row", () -> table.getItemCount() > 0);
    List<ProcessHandle> job =
        ProcessHandle.allProcesses().filter(BenchmarkTest::runsKernel).toList();
    assertEquals(
        2,
        job.stream().filter(it -> it.info().command().orElse("").endsWith("/java")).count(),
        "two ranks");
    launch.terminate();
    Ui.waitUntil("the end", () -> launch.isTerminated() && says("terminated"));
    assertEquals(List.of(), job.stream().filter(BenchmarkTest::runsKernel).toList());
    RunInfo run =
        ResultFile.read(saved("results").getLocation().toFile().toPath()).run().orElseThrow();
    assertEquals(RunInfo.Status.CANCELLED, run.status());
    Ui.screenshot(shell, "benchmark-terminated");
  }

  @Test
  void dialogRefusesWhatCannotBeRun() throws Exception {
    StructuredSelection selection = new StructuredSelection(launches.benchmark().doSave());
    Ui.inDialog(
        () ->
            DebugUITools.openLaunchConfigurationDialogOnGroup(
                shell, selection, IDebugUIConstants.ID_RUN_LAUNCH_GROUP),
        "Run Configurations",
        dialog -> {
          Button run =
              Ui.findAll(dialog, Button.class).stream()
                  .filter(button -> button.getText().equals("&Run"))
                  .findFirst()
                  .orElseThrow();
          Text ranks = field(dialog, "2");
          Text sizes = field(dialog, "8:4M");
          Ui.waitUntil("Run to be enabled", run::isEnabled);
          try {
            ranks.setText("3");
            Ui.screenshot(dialog, "benchmark-dialog");
            assertFalse(run.isEnabled());
            assertTrue(
                Ui.findAll(dialog, Text.class).stream()
                    .anyMatch(text -> text.getText().contains("even number")));
            ranks.setText("2");
            assertTrue(run.isEnabled());
            sizes.setText("4M:8");
            assertFalse(run.isEnabled());
          } finally {
            ranks.setText("2");
            sizes.setText("8:4M");
            Ui.findAll(dialog, Button.class).stream()
                .filter(button -> button.getText().equals("Re&vert"))
                .forEach(revert -> revert.notifyListeners(SWT.Selection, null));
          }
          return null;
        });
  }

  @Test
  void launchSaysWhatToDoAboutMissingBindings() throws Exception {
    ILaunchConfigurationWorkingCopy configuration = launches.benchmark();
    configuration.setAttribute(ID + "mpiJar", project.getLocation().append("mpi.jar").toOSString());
    ILaunch launch = configuration.launch(ILaunchManager.RUN_MODE, null);
    Ui.waitUntil("the advice", () -> launch.isTerminated() && says("Name the mpi.jar of Open MPI"));
    assertEquals(1, launch.getProcesses()[0].getExitValue());
  }

  @Test
  void showsAndCopiesTheClassicText() throws Exception {
    IDE.openEditor(Ui.page(), imported("report/worked-example.json"));
    Ui.waitUntil("the row", () -> table.getItemCount() == 1);
    assertEquals(
        List.of("1024", "0.94", "2.00", "2.67", "4.00", "241.4", "512.0", "768.0", "1024.0"),
        IntStream.range(0, 9).mapToObj(table.getItem(0)::getText).toList());
    IDE.openEditor(Ui.page(), imported("report/several-reports.json"));
    Ui.waitUntil("the reports", () -> says("several-reports.json") && table.getItemCount() > 0);
    Ui.screenshot(shell, "benchmark-several");
    Ui.page().activate(view);
    IHandlerService commands = view.getSite().getService(IHandlerService.class);
    commands.executeCommand(ID + "showReportText", null);
    commands.executeCommand(ID + "copyReportText", null);
    String golden = Files.readString(DATA.resolve("report/several-reports.txt"));
    StyledText text =
        Ui.findAll(panel(), StyledText.class).stream()
            .filter(StyledText::isVisible)
            .findFirst()
            .orElseThrow();
    assertEquals(golden, text.getText());
    Clipboard clipboard = new Clipboard(shell.getDisplay());
    assertEquals(golden, clipboard.getContents(TextTransfer.getInstance()));
    clipboard.dispose();
    Ui.screenshot(shell, "benchmark-text");
  }

  @Test
  void anotherResultReplacesRowsThatHaveTheCursor() throws Exception {
    IDE.openEditor(Ui.page(), imported("report/pingpong.json"));
    Ui.waitUntil("the rows", () -> table.getItemCount() > 1);
    table.setFocus();
    table.setSelection(0);
    Ui.screenshot(shell, "benchmark-selected");
    IDE.openEditor(Ui.page(), imported("report/worked-example.json"));
    Ui.waitUntil("the other result", () -> column(0).equals(List.of("1024")));
  }

  @Test
  void runCommandStartsTheSampleBenchmark() throws Exception {
    IProject sample = SampleProject.create().getProject();
    try {
      Ui.page().activate(view);
      view.getSite()
          .getService(IHandlerService.class)
          .executeCommand("org.eclipse.debug.ui.commands.RunLast", null);
      Ui.waitUntil("the saved result", () -> says(".json"));
      assertEquals(20, table.getItemCount());
      assertEquals(1, sample.getFolder("results").members().length);
    } finally {
      sample.delete(true, null);
    }
  }

  @Test
  void damagedFileIsExplainedInTheView() throws Exception {
    IFile file = project.getFile("cut.json");
    file.create(
        new ByteArrayInputStream(Files.readAllBytes(DATA.resolve("bench/result-v1.json")), 0, 60),
        true,
        null);
    IDE.openEditor(Ui.page(), file);
    Ui.waitUntil("the message", () -> says("cut.json: line"));
  }

  private ILaunch runToEnd(ILaunchConfiguration configuration) throws CoreException {
    ILaunch launch = configuration.launch(ILaunchManager.RUN_MODE, null);
    Ui.waitUntil("the run", launch::isTerminated);
    assertEquals(
        0,
        launch.getProcesses()[0].getExitValue(),
        launch.getProcesses()[0].getStreamsProxy().getOutputStreamMonitor().getContents());
    Ui.waitUntil("the file's name", () -> says(".json"));
    return launch;
  }

  private IFile imported(String name) throws Exception {
    Path source = DATA.resolve(name);
    IFile file = project.getFile(source.getFileName().toString());
    file.create(new ByteArrayInputStream(Files.readAllBytes(source)), true, null);
    return file;
  }

  private IFile saved(String folder) throws CoreException {
    return (IFile) project.getFolder(folder).members()[0];
  }

  private List<String> column(int index) {
    return Stream.of(table.getItems()).map(item -> item.getText(index)).toList();
  }

  private Control panel() {
    return table.getParent().getParent().getParent();
  }

  private boolean says(String words) {
    return Ui.findAll(panel(), Label.class).stream()
        .anyMatch(label -> label.getText().contains(words));
  }

  private static Text field(Shell dialog, String value) {
    return Ui.findAll(dialog, Text.class).stream()
        .filter(text -> text.getText().equals(value))
        .findFirst()
        .orElseThrow();
  }

  private static boolean runsKernel(ProcessHandle process) {
    return process.info().commandLine().orElse("").matches(".*kernel\\.Kernel.*=" + ENDLESS + ".*");
  }
}
