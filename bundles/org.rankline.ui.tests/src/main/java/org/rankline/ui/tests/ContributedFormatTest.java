package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.ContributorFactoryOSGi;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IContributor;
import org.eclipse.core.runtime.IExtensionRegistry;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.AnalysisRequest.SumWaits;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.Installed;

/** The extension point for trace formats, to which plugin.xml contributes {@link ToyFormat}. */
class ContributedFormatTest {
  private static final String EDITOR = "org.rankline.trace.ui.editor";
  private static final String TOY = ToyFormat.MAGIC + "1000000\n2000000\n5000000\n";

  @TempDir Path folder;

  @AfterEach
  void close() {
    Ui.page().closeAllEditors(false);
  }

  @Test
  void aFileOfAnyNameOpensAndIsAnalysed() throws CoreException, IOException {
    OpenTrace trace = OpenTrace.open(Files.writeString(folder.resolve("run.unheard-of"), TOY));
    assertEquals("TOY", trace.session().overview().format());
    Analyst analyst = trace.session().analyst();
    analyst.retry();
    Ui.waitUntil("the analysis", () -> analyst.analysis() != null);
    SumWaits byRank = new SumWaits(analyst.root(), TimeRange.ALL, Set.of(By.RANK));
    Wait first = trace.ask(byRank).totals().get(0).worst();
    assertEquals(4_000_000, first.length());
    assertEquals(2, first.cause());
  }

  @Test
  void aDoubleClickInAProjectGoesByContent() throws CoreException {
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("toys");
    project.create(null);
    try {
      project.open(null);
      for (String name : List.of("run.unheard-of", "run.txt")) {
        IFile file = project.getFile(name);
        file.create(bytes(TOY), true, null);
        OpenTrace trace = OpenTrace.of(IDE.openEditor(Ui.page(), file, true)).shown();
        assertEquals(3, trace.session().overview().processes());
      }
      IFile notes = project.getFile("notes.txt");
      notes.create(bytes("no trace"), true, null);
      assertNotEquals(EDITOR, IDE.getEditorDescriptor(notes, true, true).getId());
    } finally {
      close();
      project.delete(true, null);
    }
  }

  @Test
  void aReadersFaultIsShownInTheEditor() throws CoreException, IOException {
    OpenTrace.begin(Files.writeString(folder.resolve("bad"), ToyFormat.MAGIC + "soon\n"));
    Ui.waitUntil("the fault", () -> !ErrorLogCheck.takeErrors().isEmpty());
    Ui.waitUntil("the message", () -> shows("the reader of TOY failed"));
  }

  @Test
  void tooSmallHeapGivesAdviceInTheEditor() throws CoreException, IOException {
    OpenTrace.begin(Files.writeString(folder.resolve("huge"), ToyFormat.MAGIC + ToyFormat.HUGE));
    Ui.waitUntil("the advice", () -> shows("-Xmx"));
    Ui.screenshot(Ui.page().getWorkbenchWindow().getShell(), "small-heap");
  }

  private static boolean shows(String text) {
    return Ui.findAll(Ui.page().getWorkbenchWindow().getShell(), Control.class).stream()
        .anyMatch(
            control ->
                control instanceof Label label && label.getText().contains(text)
                    || control instanceof Text field && field.getText().contains(text));
  }

  /** Added while the test runs, since its errors would else fail whichever test came first. */
  @Test
  void aBrokenContributionIsLoggedOnceAndStopsNoOther()
      throws IOException, ReflectiveOperationException {
    String xml =
        """
        <?eclipse version="3.4"?>
        <plugin><extension id="toys.broken" point="org.rankline.trace.ui.formats">
          <format class="org.rankline.ui.tests.Missing"/>
          <format class="java.lang.Object"/>
        </extension></plugin>
        """;
    IExtensionRegistry registry = Platform.getExtensionRegistry();
    Object token = registry.getClass().getMethod("getTemporaryUserToken").invoke(registry);
    IContributor tests =
        ContributorFactoryOSGi.createContributor(Platform.getBundle("org.rankline.ui.tests"));
    assertTrue(registry.addContribution(bytes(xml), tests, false, null, null, token));
    try {
      assertTrue(Installed.traces().recognizes(bytes(TOY)));
      assertFalse(Installed.traces().recognizes(bytes("no trace")));
      String prefix = "Plug-in org.rankline.ui.tests: the trace format ";
      assertEquals(
          List.of(
              prefix + "org.rankline.ui.tests.Missing is left out",
              prefix + "java.lang.Object is left out"),
          ErrorLogCheck.takeErrors().stream().map(IStatus::getMessage).toList());
    } finally {
      registry.removeExtension(registry.getExtension("toys.broken"), token);
    }
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }
}
