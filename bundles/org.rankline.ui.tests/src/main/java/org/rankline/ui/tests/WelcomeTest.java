package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.debug.ui.ILaunchConfigurationTab;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The first screen of the standalone application, and its menus. */
class WelcomeTest {
  private final Shell shell = Ui.page().getWorkbenchWindow().getShell();
  private List<ILaunchConfiguration> before;

  @BeforeEach
  void openFromHelpMenu() throws CoreException {
    before = configurations();
    Ui.page().closeAllEditors(false);
    choose("Help", "Welcome");
    Ui.waitUntil("the first screen", () -> shows("Welcome"));
  }

  @AfterEach
  void cleanUp() throws CoreException {
    Ui.page().closeAllEditors(false);
    for (ILaunchConfiguration configuration : configurations()) {
      if (!before.contains(configuration)) {
        configuration.delete();
      }
    }
    ResourcesPlugin.getWorkspace().getRoot().getProject("Sample").delete(true, null);
  }

  @Test
  void recordAndMeasureEachOfferAConfigurationOfTheirKind() {
    assertTrue(tabsAfter("Record My Program...").contains("Program"));
    assertTrue(tabsAfter("Measure My Network...").contains("Benchmark"));
  }

  @Test
  void configurationOfAClosedOrDeletedProjectIsPassedOver() throws CoreException {
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("Sample");
    project.create(null);
    ILaunchConfigurationWorkingCopy hidden = Launches.benchmark(null, "Hidden");
    hidden.setMappedResources(new IResource[] {project});
    hidden.doSave();
    assertTrue(tabsAfter("Measure My Network...").contains("Benchmark"));
    project.delete(true, null);
    assertTrue(tabsAfter("Measure My Network...").contains("Benchmark"));
  }

  @Test
  void keyboardReachesTheSample() {
    Input.focus(shell);
    Ui.page().getActiveEditor().setFocus();
    Stream.of("Tab", "Tab", "Tab", "space").forEach(Input::key);
    Ui.waitUntil("the sample", () -> shows("halo16.clog2"));
    OpenTrace.of(Ui.page().getActiveEditor()).shown();
  }

  @Test
  void aboutTellsVersionAndLicence() {
    String text = Ui.inDialog(() -> choose("Help", "About"), "About Rankline", LaunchDialog::text);
    assertTrue(text.matches("(?s).*Version \\d+\\.\\d+\\.\\d+.*Public License 2\\.0.*"), text);
    assertEquals("Welcome - Rankline", shell.getText());
  }

  @Test
  void menusLeaveOutWhatCannotWork() {
    for (String path :
        List.of(
            "Project",
            "File/Restart",
            "File/Switch Workspace",
            "Run/Debug",
            "Help/Search",
            "Help/Context Help")) {
      assertTrue(Menus.find(shell.getMenuBar(), path.split("/")).isEmpty(), path);
    }
  }

  private List<String> tabsAfter(String button) {
    return Ui.inDialog(
        () -> LaunchDialog.press(shell, button),
        "Run Configurations",
        opened -> {
          ILaunchConfigurationDialog dialog = (ILaunchConfigurationDialog) opened.getData();
          Ui.waitUntil("the tabs", () -> dialog.getTabs() != null);
          return Stream.of(dialog.getTabs()).map(ILaunchConfigurationTab::getName).toList();
        });
  }

  private void choose(String... path) {
    Menus.find(shell.getMenuBar(), path).orElseThrow().notifyListeners(SWT.Selection, new Event());
  }

  private static boolean shows(String title) {
    return Ui.page().getActiveEditor() != null
        && Ui.page().getActiveEditor().getTitle().equals(title);
  }

  private static List<ILaunchConfiguration> configurations() throws CoreException {
    return List.of(DebugPlugin.getDefault().getLaunchManager().getLaunchConfigurations());
  }
}
