package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.launch.ui.tabs.TargetTab;
import org.rankline.launch.ui.widgets.DialogPrompter;

/** The Target and Resources tabs, and their dialogs. */
class LaunchTabsTest {
  private static final String IMPORT = "Import Resource Manager";

  @RegisterExtension final Launches launches = new Launches("tabs");
  private final IProject project = launches.project;
  @TempDir Path folder;

  @Test
  void slurmFormReadsQueuesValidatesAndPreviews() throws Exception {
    Testbed.variable("RANKLINE_TESTBED");
    ILaunchConfiguration configuration = configuration("slurm").doSave();
    LaunchDialog.on(
        configuration,
        dialog -> {
          dialog.show("Benchmark");
          Ui.screenshot(dialog.shell(), "launch-benchmark");
          dialog.show("Resources");
          dialog.awaitText("#SBATCH");
          Ui.waitUntil(
              "the queues", () -> dialog.field("Partition", Combo.class).indexOf("long-run") >= 0);
          assertFalse(LaunchDialog.button(dialog.shell(), "Apply").isEnabled(), "only looked at");
          dialog.field("Partition", Combo.class).setText("long-run");
          dialog.awaitText("--partition=long-run");
          Ui.screenshot(dialog.shell(), "launch-resources-slurm");
          Text time = dialog.field("Wall time", Text.class);
          for (Label label : Ui.findAll(time.getParent(), Label.class)) {
            assertTrue(label.getSize().x > label.getText().length(), label.getText());
          }
          time.setText("soon");
          Ui.waitUntil("Run off", () -> !LaunchDialog.button(dialog.shell(), "Run").isEnabled());
          Ui.screenshot(dialog.shell(), "launch-resources-invalid");
          time.setText("00:07:00");
          dialog.awaitText("--time=00:07:00");
          assertTrue(LaunchDialog.button(dialog.shell(), "Run").isEnabled());
          LaunchDialog.press(dialog.shell(), "Apply");
        });
    assertEquals(
        Map.of("queue", "long-run", "walltime", "00:07:00"),
        TargetConfiguration.values(configuration, "slurm"));
  }

  @Test
  void checkTargetSaysWhatIsThereAndWhatToDo() throws Exception {
    LaunchDialog.on(
        configuration("lsf").doSave(),
        dialog -> {
          dialog.show("Target");
          Ui.waitUntil(
              "the list", () -> dialog.field("Resource manager", Combo.class).getItemCount() > 0);
          LaunchDialog.press(dialog.shell(), "Check Target");
          dialog.awaitText("\u2713 Java");
          Ui.screenshot(dialog.shell(), "launch-target");
          assertTrue(dialog.text().matches("(?s).*\u2717 Scheduler[^\n]*bsub.*"), dialog.text());
          dialog.field("Environment", Text.class).setText("no value");
          dialog.awaitText("must be NAME=value");
          assertFalse(dialog.text().contains("\u2713 Java"), "findings of other settings");
        });
  }

  @Test
  void everyGenericPtpFileBuildsItsTab() throws Exception {
    Definitions store = new Definitions(System.getenv());
    List<Path> files;
    try (Stream<Path> all = Files.list(Testbed.ptpDefinitions())) {
      files = all.filter(file -> file.toString().contains("generic")).sorted().toList();
    }
    assertEquals(11, files.size());
    Map<Path, Integer> pageCounts = new HashMap<>();
    Map<Path, String> names = new HashMap<>();
    for (Path file : files) {
      store.importFile(file);
      String xml = Files.readString(file).replaceAll("(?s)<!--.*?-->", "");
      pageCounts.put(file, xml.split("<dynamic[ >]").length - 1);
      names.put(file, Definition.load(file).name());
    }
    LaunchDialog.on(
        configuration("openmpi").doSave(),
        dialog -> {
          for (Path file : files) {
            dialog.show("Target");
            Combo list = dialog.field("Resource manager", Combo.class);
            Ui.waitUntil(names.get(file), () -> list.indexOf(names.get(file)) >= 0);
            list.select(list.indexOf(names.get(file)));
            list.notifyListeners(SWT.Selection, null);
            Control tab = dialog.show("Resources").getControl();
            dialog.awaitText(names.get(file));
            CTabFolder pages = Ui.findAll(tab, CTabFolder.class).get(0);
            String name = file.getFileName().toString();
            assertEquals(pageCounts.get(file), pages.getItemCount(), name);
            if (name.startsWith("openmpi-generic")
                || name.startsWith("slurm-generic") && Testbed.isExpected()) {
              dialog.awaitText("Read from");
              for (int page = 0; page < pages.getItemCount(); page++) {
                pages.setSelection(page);
                Ui.screenshot(dialog.shell(), "launch-ptp-" + name.split("-")[0] + "-" + page);
              }
            }
          }
        });
  }

  @Test
  void importShowsTheCommandsAndRunsNoneUntilAccepted() throws Exception {
    Path mark = folder.resolve("ran");
    Path file = siteFile(folder, mark, "");
    LaunchDialog.on(
        configuration("openmpi").doSave(),
        dialog -> {
          for (String answer : List.of("Cancel", "Import")) {
            TargetTab tab = (TargetTab) dialog.show("Target");
            Combo list = dialog.field("Resource manager", Combo.class);
            Ui.waitUntil("the list", () -> list.getText().equals("Open MPI"));
            Ui.inDialog(
                () -> tab.importFile(file),
                IMPORT,
                question -> {
                  assertTrue(LaunchDialog.text(question).contains(mark.toString()));
                  Ui.screenshot(question, "launch-import");
                  assertFalse(Files.exists(mark));
                  LaunchDialog.press(question, answer);
                  return null;
                });
          }
          Combo list = dialog.field("Resource manager", Combo.class);
          Ui.waitUntil("the choice", () -> list.getText().startsWith("Site Launcher"));
          dialog.show("Resources");
          Ui.waitUntil("its start-up command", () -> Files.exists(mark));
          dialog.show("Target");
          Ui.inDialog(
              () -> LaunchDialog.press(dialog.shell(), "Remove..."),
              "Remove Resource Manager",
              question -> {
                LaunchDialog.press(question, "Remove");
                return null;
              });
          Ui.waitUntil("the default", () -> list.getText().equals("Open MPI"));
          assertFalse(LaunchDialog.button(dialog.shell(), "Remove...").isEnabled(), "ours stay");
        });
    assertFalse(new Definitions(System.getenv()).ids().contains("site"));
    assertTrue(Files.exists(file));
  }

  @Test
  void importNamesAnUnsupportedConstructWithItsLine() throws Exception {
    Path file = siteFile(folder, folder.resolve("ran"), "<teleport/>");
    LaunchDialog.on(
        configuration("openmpi").doSave(),
        dialog -> {
          TargetTab tab = (TargetTab) dialog.show("Target");
          String said =
              Ui.inDialog(
                  () -> tab.importFile(file),
                  IMPORT,
                  refusal -> {
                    Ui.screenshot(refusal, "launch-import-refused");
                    return LaunchDialog.text(refusal);
                  });
          assertTrue(said.contains("teleport") && said.contains("line 3"), said);
        });
  }

  @Test
  void sharedConfigurationCannotBringItsOwnDefinition() throws Exception {
    Path mark = folder.resolve("ran");
    Path file = siteFile(project.getLocation().toPath(), mark, "");
    ILaunchConfiguration configuration = configuration(file.toString()).doSave();
    LaunchDialog.on(
        configuration,
        dialog -> {
          dialog.show("Resources");
          dialog.awaitText("is not installed");
          assertFalse(LaunchDialog.button(dialog.shell(), "Run").isEnabled());
        });
    assertThrows(CoreException.class, () -> configuration.launch(ILaunchManager.RUN_MODE, null));
    assertFalse(Files.exists(mark));
  }

  @Test
  void setUpLinesRunOnlyWhenAskedFor() throws Exception {
    Path mark = folder.resolve("ran");
    ILaunchConfigurationWorkingCopy configuration = configuration("slurm");
    TargetField.SETUP.write(configuration, "touch '" + mark + "'");
    LaunchDialog.on(
        configuration.doSave(),
        dialog -> {
          dialog.show("Resources");
          dialog.awaitText("not been asked");
          assertFalse(Files.exists(mark));
          LaunchDialog.press(dialog.shell(), "Read from Target");
          Ui.waitUntil("the set-up line", () -> Files.exists(mark));
        });
  }

  @Test
  void plugInContributesADefinition() throws Exception {
    assertEquals(
        "Contributed Launcher", DefinitionCatalog.load().get("org.rankline.ui.tests.site").name());
  }

  @Test
  void storedTargetOfVersionOneOpensWhole() throws Exception {
    IFile file = project.getFile("stored.launch");
    byte[] stored = Files.readAllBytes(Ui.testData("bench/benchmark-target-v1.launch"));
    file.create(new ByteArrayInputStream(stored), true, null);
    DefinitionCatalog catalog = DefinitionCatalog.load();
    assertEquals(
        new Target(
            catalog.get("slurm"),
            Map.of("walltime", "00:05:00"),
            new Placement(2, "1", 2),
            "me@login",
            "/etc/site/ssh_config",
            List.of("umask 027", "ulimit -c 0"),
            Map.of("OMP_NUM_THREADS", "1", "NOTE", "a b $(c)"),
            "/tmp"),
        TargetConfiguration.read(launches.manager.getLaunchConfiguration(file), 2, catalog));
  }

  @Test
  void closingTheHostKeyQuestionSaysNo() {
    String prompt =
        "The authenticity of host 'login' can't be established.\n"
            + "ED25519 key fingerprint is SHA256:r2Kq8mJm0n6Yc1wPz0T4bq9h3uVfXo7sLdE5aGiNcWk.\n"
            + "Are you sure you want to continue connecting (yes/no/[fingerprint])? ";
    CompletableFuture<Optional<String>> answer =
        CompletableFuture.supplyAsync(() -> new DialogPrompter().ask(prompt, false));
    Ui.inDialog(() -> {}, "SSH Host Key", dialog -> Ui.screenshot(dialog, "launch-host-key"));
    Ui.waitUntil("the answer", answer::isDone);
    assertEquals(Optional.of("no"), answer.join());
  }

  private static Path siteFile(Path parent, Path mark, String extra) throws Exception {
    return Files.writeString(
        parent.resolve("site.xml"),
        """
        <resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Site Launcher">
          <control-data>
            %s
            <start-up-command name="greet"><arg>touch %s</arg></start-up-command>
            <submit-interactive name="run">
              <arg>mpirun ${ptp_rm:executablePath#value}</arg>
            </submit-interactive>
          </control-data>
        </resource-manager-builder>
        """
            .formatted(extra, mark));
  }

  private ILaunchConfigurationWorkingCopy configuration(String definition) throws CoreException {
    ILaunchConfigurationWorkingCopy configuration = launches.benchmark();
    TargetField.DEFINITION.write(configuration, definition);
    return configuration;
  }
}
