package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IDisconnect;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.part.ISetSelectionTarget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.findings.Finding;

/** Recording from the workbench, with real MPIs. */
class RecordingTest {
  @RegisterExtension final Launches launches = new Launches("recorded");
  private final IProject project = launches.project;

  @Test
  void profileAsOpensTheProgramsTrace() throws Exception {
    IFile ring = compile("mpicc");
    IFile notes = project.getFile("NOTES");
    notes.create(InputStream.nullInputStream(), true, null);
    IFile script = project.getFile("ring.py");
    script.create(InputStream.nullInputStream(), true, null);
    assertFalse(shortcut(notes, "Profile As").isPresent());
    assertTrue(shortcut(script, "Run As").isPresent());
    assertTrue(
        Menus.find(Ui.page().getWorkbenchWindow().getShell().getMenuBar(), "Run", "Profile As")
            .isPresent());
    shortcut(ring, "Profile As").orElseThrow().notifyListeners(SWT.Selection, new Event());

    OpenTrace trace = opened();
    trace.screenshot("recorded-ring");
    assertEquals(2, trace.session().overview().processes());
    assertEquals(2 * 5, trace.session().overview().count(Shape.ARROW));
    assertTrue(launches.console().contains("token 10: done"), launches.console());
    assertEquals(0, launches.manager.getProcesses()[0].getExitValue());
    assertEquals(1, project.getFolder("traces").members().length);
    assertEquals("rankline", project.getFolder("traces").members()[0].getFileExtension());
  }

  @Test
  void profileAsLeadsToTheLineOfASlowLoopAndBack() throws Exception {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    Path file = project.getFile("slow-loop.c").getLocation().toFile().toPath();
    List<String> lines = Files.readAllLines(Files.copy(Ui.testData("recorder/slow-loop.c"), file));
    int loop = lineWith(lines, "/* the slow loop */");
    int wait = lineWith(lines, "/* the wait */");
    IFile program = project.getFile("slow-loop");
    String said =
        Testbed.output(
            "mpicc", "-O2", "-g", "-o", program.getLocation().toOSString(), file.toString());
    project.refreshLocal(IResource.DEPTH_ONE, null);
    assertTrue(program.exists(), said);
    shortcut(program, "Profile As").orElseThrow().notifyListeners(SWT.Selection, new Event());

    OpenTrace trace = opened();
    Input.key("y");
    Ui.waitUntil("the analysis", () -> trace.says("Analysed on"));
    // On a busy machine the want of a core rightly comes before it.
    Finding first =
        trace.session().analyst().analysis().report().findings().stream()
            .filter(finding -> !finding.kind().equals(Finding.STARVATION))
            .findFirst()
            .orElseThrow();
    assertTrue(first.text().contains("relax (slow-loop.c:" + loop + ")"), first.text());
    trace.screenshot("recorded-finding");
    Input.doubleClick(link(trace, first.text()), new Point(15, 8));
    OpenSource source = OpenSource.await(file, loop);
    Ui.waitUntil("the mark", () -> source.strength(loop) > 0);
    assertTrue(source.hover(loop).contains("Waiting caused"), source.hover(loop));
    assertTrue(source.hover(wait).contains("Waiting here"), source.hover(wait));
    assertTrue(link(trace, "Open slow-loop.c:" + loop).isVisible(), "the view keeps its trace");
    trace.screenshot("recorded-source");

    trace.session().clearSelection();
    source.editor().selectAndReveal(source.document().getLineOffset(wait - 1), 0);
    Input.key("alt+shift+k");
    Ui.waitUntil("the call", () -> trace.session().selected() != null);
    assertEquals(trace.editor(), Ui.page().getActivePart());
    assertEquals(
        "MPI_Allreduce",
        trace.session().look().name(trace.session().selected().drawable().category()));
    trace.screenshot("recorded-line");
  }

  private static int lineWith(List<String> lines, String text) {
    return IntStream.rangeClosed(1, lines.size())
        .filter(line -> lines.get(line - 1).contains(text))
        .findFirst()
        .orElseThrow();
  }

  private static Link link(OpenTrace trace, String text) {
    return Ui.findAll(trace.shell(), Link.class).stream()
        .filter(link -> link.getText().contains(text))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aStoredLaunchThatHangsIsFoundAgainAndTerminateOpensItsTrace() throws Exception {
    compile("mpicc.mpich");
    IFile stored = project.getFile("Stuck.launch");
    try (InputStream sample = Files.newInputStream(Ui.testData("recorder/trace-v1.launch"))) {
      stored.create(sample, true, null);
    }
    ILaunchConfiguration configuration = launches.manager.getLaunchConfiguration(stored);
    LaunchDialog.on(
        configuration,
        dialog -> {
          dialog.show("Target");
          Ui.waitUntil(
              "the list", () -> dialog.field("Resource manager", Combo.class).getItemCount() > 0);
          LaunchDialog.press(dialog.shell(), "Check Target");
          dialog.awaitText("\u2713 MPI");
          dialog.show("Program");
          dialog.show("Target");
          assertTrue(dialog.text().contains("\u2713 Compiler: mpicc.mpich"), dialog.text());
          dialog.show("Program");
          dialog.field("mpicc", Text.class).setText("no-cc");
          dialog.show("Target");
          assertFalse(dialog.text().contains("\u2713"), "findings of another compiler");
          LaunchDialog.press(dialog.shell(), "Check Target");
          dialog.awaitText("\u2717 Compiler: no-cc was not found");
          dialog.show("Program");
          dialog.field("mpicc", Text.class).setText("mpicc.mpich");
          Ui.screenshot(dialog.shell(), "recording-tab");
          dialog.field("Ranks", Text.class).setText("many");
          dialog.awaitText("Ranks must be a whole number");
        });
    ILaunch first = configuration.launch(ILaunchManager.PROFILE_MODE, null);
    launches.await(() -> launches.console().contains("token 15: wait for ever"));
    ((IDisconnect) first).disconnect();
    launches.await(first::isTerminated);
    launches.manager.removeLaunch(first);
    assertNull(Ui.page().getActiveEditor());

    Launches.startUp();
    launches.await(() -> launches.console().contains("token 15: wait for ever"));
    launches.manager.getLaunches()[0].terminate();
    OpenTrace trace = opened();
    trace.screenshot("recorded-terminated");
    assertEquals(3 * 5, trace.session().overview().count(Shape.ARROW));
    assertTrue(project.getFile("my traces/stuck.clog2").exists());
  }

  @Test
  void oneTickRecordsABenchmark() throws Exception {
    ILaunchConfiguration configuration = launches.tinyBenchmark("8:8").doSave();
    LaunchDialog.on(
        configuration,
        dialog -> {
          dialog.show("Benchmark");
          LaunchDialog.button(dialog.shell(), "Record a trace of the run").setSelection(true);
          LaunchDialog.press(dialog.shell(), "Record a trace of the run");
          Ui.screenshot(dialog.shell(), "recording-tick");
          LaunchDialog.press(dialog.shell(), "Apply");
        });
    configuration.launch(ILaunchManager.RUN_MODE, null);

    OpenTrace trace = opened();
    assertEquals(0, launches.manager.getProcesses()[0].getExitValue(), launches.console());
    // There and back in every iteration of every case; warming up adds more.
    assertTrue(trace.session().overview().count(Shape.ARROW) >= 2 * 5 * 2);
    String name = trace.editor().getEditorInput().getName();
    assertTrue(project.getFile("results/" + name.replace(".rankline", ".json")).exists(), name);
  }

  private IFile compile(String mpicc) throws CoreException {
    IFile ring = project.getFile("ring");
    String said =
        Testbed.output(
            mpicc,
            "-o",
            ring.getLocation().toOSString(),
            Ui.testData("recorder/token-ring.c").toString());
    ring.refreshLocal(IResource.DEPTH_ZERO, null);
    assertTrue(ring.exists(), said);
    return ring;
  }

  /** Our entry in the file's context menu in the Project Explorer. */
  private static Optional<MenuItem> shortcut(IFile file, String submenu) throws CoreException {
    IViewPart explorer = Ui.page().showView(IPageLayout.ID_PROJECT_EXPLORER);
    Viewer viewer = (Viewer) explorer.getSite().getSelectionProvider();
    Ui.waitUntil(
        "the file",
        () -> {
          ((ISetSelectionTarget) explorer).selectReveal(new StructuredSelection(file));
          return new StructuredSelection(file).equals(viewer.getSelection());
        });
    Ui.dispatchPending();
    return Menus.find(viewer.getControl().getMenu(), submenu, "MPI Trace");
  }

  private OpenTrace opened() {
    launches.await(
        () ->
            launches.manager.getProcesses().length > 0
                && launches.manager.getProcesses()[0].isTerminated());
    Ui.dispatchPending();
    assertTrue(Ui.page().getActiveEditor() != null, launches.console());
    return OpenTrace.of(Ui.page().getActiveEditor()).shown();
  }
}
