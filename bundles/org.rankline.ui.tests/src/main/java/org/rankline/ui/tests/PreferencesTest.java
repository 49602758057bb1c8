package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.jface.preference.PreferenceDialog;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Prompter;
import org.rankline.ui.Preferences;

/** The preference page, and that what it stores is used. */
class PreferencesTest {
  @TempDir Path folder;
  private Shell page;

  @BeforeEach
  void openPage() {
    PreferenceDialog dialog =
        PreferencesUtil.createPreferenceDialogOn(
            Ui.page().getWorkbenchWindow().getShell(), "org.rankline.ui.preferences", null, null);
    dialog.setBlockOnOpen(false);
    dialog.open();
    page = dialog.getShell();
  }

  @AfterEach
  void forget() throws Exception {
    if (!page.isDisposed()) {
      page.close();
    }
    InstanceScope.INSTANCE.getNode("org.rankline.ui").clear();
    Ui.page().closeAllEditors(false);
  }

  @Test
  void indexGoesToTheChosenFolderAndEmptyDeletesNothingElse() throws Exception {
    Path cache = Files.createDirectory(folder.resolve("my cache"));
    Path kept = Files.createDirectory(cache.resolve("index-of-mine"));
    Files.write(kept.resolve("notes"), new byte[3 << 20]);
    String name = "index-0123456789abcdef-0123456789abcdef";
    Path link = Files.createSymbolicLink(cache.resolve(name), kept);
    Path building = Files.createDirectory(cache.resolve(name + ".building-1-2"));
    type("Folder", cache.toString());
    type("Limit", "7");
    LaunchDialog.press(page, "Apply");
    assertEquals("7", Preferences.environment().get("RANKLINE_CACHE_LIMIT"));
    new LaunchDialog(page).awaitText("Nothing");

    OpenTrace trace = OpenTrace.begin(Ui.testData("traces/halo16.clog2"));
    Ui.waitUntil("the trace", trace.session()::isOpen);
    OpenTrace.settle();
    assertEquals(4, list(cache).size(), "the trace's index is there too");
    type("Folder", cache + "/");
    new LaunchDialog(page).awaitText(" MB");
    LaunchDialog.press(page, "Empty");
    new LaunchDialog(page).awaitText("Nothing");
    assertEquals(Set.of(kept, link, building), list(cache));
    assertEquals(3 << 20, Files.size(kept.resolve("notes")));

    LaunchDialog.press(page, "Restore Defaults");
    LaunchDialog.press(page, "Apply");
    assertEquals(System.getenv("RANKLINE_CACHE"), Preferences.environment().get("RANKLINE_CACHE"));
    assertEquals("20", Preferences.environment().get("RANKLINE_CACHE_LIMIT"));
  }

  @Test
  void wrongValuesAreToldBesideTheirFields() throws IOException {
    Path mpirun = script("bin/mpirun", "");
    type("MPI", folder.toString());
    type("Scheduler", folder.resolve("absent").toString());
    type("ssh", mpirun.getParent().toString());
    type("Folder", mpirun.toString());
    awaitNote("MPI", "subfolder bin");
    awaitNote("Scheduler", "no such folder");
    awaitNote("ssh", "has no ssh");
    awaitNote("Folder", "is a file");
    assertTrue(LaunchDialog.button(page, "Apply").isEnabled());
    for (List<String> wrong :
        List.of(
            List.of("Limit", "1.5", "whole number"),
            List.of("Folder", "cache", "full path"),
            List.of("MPI", "/a:/b", "one folder"))) {
      LaunchDialog.press(page, "Restore Defaults");
      type(wrong.get(0), wrong.get(1));
      awaitNote(wrong.get(0), wrong.get(2));
      assertFalse(LaunchDialog.button(page, "Apply").isEnabled(), wrong.toString());
    }
  }

  @Test
  void launchesUseTheChosenTools() throws Exception {
    Path log = folder.resolve("calls");
    String passOn = "echo \"$*\" >>'%s'; PATH=${PATH#*:}; exec mpirun \"$@\"".formatted(log);
    type("MPI", script("my mpi/mpirun", passOn).getParent().toString());
    type("ssh", script("my ssh/ssh", "echo chosen client; exit 1").getParent().toString());
    LaunchDialog.press(page, "Apply and Close");

    // Any other ssh would stop at the missing file, before it connects.
    String config = folder.resolve("no-config").toString();
    IOException refusal =
        assertThrows(
            IOException.class,
            () -> Connection.ssh("localhost", config, Preferences.environment(), Prompter.NONE));
    assertTrue(refusal.getMessage().contains("chosen client"), refusal.getMessage());

    runBenchmark();
    assertTrue(
        Files.readAllLines(log).stream().anyMatch(call -> call.matches(".*-np? 2 .*")),
        Files.readString(log));
  }

  private static void runBenchmark() throws Exception {
    ILaunchManager launches = DebugPlugin.getDefault().getLaunchManager();
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("tools");
    project.create(null);
    project.open(null);
    IViewPart results = Ui.page().showView("org.rankline.bench.ui.results");
    ILaunchConfigurationWorkingCopy benchmark = Launches.benchmark(project, "Tools");
    benchmark.setAttribute("org.rankline.bench.ui.sizes", "8:8");
    ILaunch launch = benchmark.doSave().launch(ILaunchManager.RUN_MODE, null);
    try {
      Ui.waitUntil("the run", launch::isTerminated);
      assertEquals(0, launch.getProcesses()[0].getExitValue());
    } finally {
      Ui.dispatchPending();
      launches.removeLaunch(launch);
      Ui.page().hideView(results);
      project.delete(true, null);
    }
  }

  private void type(String label, String text) {
    new LaunchDialog(page).field(label, Text.class).setText(text);
  }

  private void awaitNote(String label, String words) {
    CLabel note = new LaunchDialog(page).field(label, CLabel.class);
    Ui.waitUntil(words, () -> note.getText().contains(words));
  }

  private Path script(String name, String body) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    assertTrue(Files.writeString(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true));
    return file;
  }

  private static Set<Path> list(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.collect(Collectors.toSet());
    }
  }
}
