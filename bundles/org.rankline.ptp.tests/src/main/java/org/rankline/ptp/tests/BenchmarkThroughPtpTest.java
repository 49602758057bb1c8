package org.rankline.ptp.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.file.ResultFile;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.ui.tests.ErrorLogCheck;
import org.rankline.ui.tests.LaunchDialog;
import org.rankline.ui.tests.Ui;

/** What a user of PTP meets: the Target tab, and the kernel run by their own configuration. */
@ExtendWith(ErrorLogCheck.class)
class BenchmarkThroughPtpTest {
  private final IProject project =
      ResourcesPlugin.getWorkspace().getRoot().getProject("targetConfigurations");

  @BeforeEach
  void createProject() throws CoreException {
    project.create(null);
    project.open(null);
  }

  @AfterEach
  void cleanUp() throws Exception {
    UserSetup.remove();
    project.delete(true, null);
  }

  @Test
  void configurationPickedOnTheTabRunsTheKernel() throws Exception {
    UserSetup.openMpi("Solver", 2);
    UserSetup.openMpi("another solver", 4);
    byte[] xml = new Definitions(System.getenv()).get("pbs").xml();
    project.getFile("my-site.xml").create(new ByteArrayInputStream(xml), true, null);
    project.getFile("notes.txt").create(new ByteArrayInputStream(xml), true, null);
    List<String> known = DefinitionCatalog.load().ids();
    ILaunchConfiguration benchmark = benchmark().doSave();
    LaunchDialog.on(
        benchmark,
        dialog -> {
          dialog.show("Target");
          assertArrayEquals(
              new String[] {"my-site.xml"},
              dialog.field("Your definitions", Combo.class).getItems());
          Combo choice = dialog.field("Hand over to", Combo.class);
          assertTrue(choice.isVisible());
          assertArrayEquals(new String[] {"None", "another solver", "Solver"}, choice.getItems());
          choice.select(2);
          choice.notifyListeners(SWT.Selection, null);
          Ui.screenshot(dialog.shell(), "ptp-target-tab");
          LaunchDialog.press(dialog.shell(), "Apply");
        });
    assertEquals(
        known, DefinitionCatalog.load().ids(), "a listed file is not usable before its import");
    assertKernelRuns(benchmark, "Solver", 2);
  }

  @Test
  void kernelRunsUnderSlurmOverSshOnPtpsRanks() throws Exception {
    ILaunchConfiguration benchmark = onCluster(Map.of("srun.ntasks", 4));
    assertKernelRuns(benchmark, "Solver on the cluster", 4);
    assertEquals(1, StandInDelegate.SUBMITTED.size());
  }

  @Test
  void countThatOnlyTheSchedulerKnowsIsReported() throws Exception {
    ILaunch launch =
        onCluster(Map.of("srun.ntasks_per_node", 3)).launch(ILaunchManager.RUN_MODE, null);
    Ui.waitUntil("the run", 90, launch::isTerminated);
    String console = console(launch);
    assertEquals(1, launch.getProcesses()[0].getExitValue(), console);
    assertTrue(console.contains("started 3 ranks, not 2"), console);
  }

  @Test
  void countThatDoesNotSuitThePatternIsRefusedBeforeTheLaunch() throws Exception {
    ILaunchConfigurationWorkingCopy benchmark = benchmark();
    TargetField.PTP_CONFIGURATION.write(benchmark, UserSetup.openMpi("Solver", 3).getName());
    String said =
        assertThrows(CoreException.class, () -> benchmark.launch(ILaunchManager.RUN_MODE, null))
            .getMessage();
    assertTrue(said.contains("3") && said.contains("Solver"), said);
  }

  @Test
  void deletedConfigurationIsNamed() throws Exception {
    ILaunchConfigurationWorkingCopy benchmark = benchmark();
    TargetField.PTP_CONFIGURATION.write(benchmark, "Gone");
    String said =
        assertThrows(CoreException.class, () -> benchmark.launch(ILaunchManager.RUN_MODE, null))
            .getMessage();
    assertTrue(said.contains("no PTP launch configuration \"Gone\""), said);
  }

  private ILaunchConfigurationWorkingCopy benchmark() throws CoreException {
    ILaunchConfigurationWorkingCopy benchmark =
        UserSetup.LAUNCHES
            .getLaunchConfigurationType("org.rankline.bench.ui.benchmark")
            .newInstance(project, "Ping-pong");
    benchmark.setAttribute("org.rankline.bench.ui.sizes", "8:32");
    benchmark.setAttribute("org.rankline.bench.ui.iterations", "5");
    return benchmark;
  }

  private ILaunchConfiguration onCluster(Map<String, Object> values) throws CoreException {
    UserSetup.needCluster();
    ILaunchConfigurationWorkingCopy benchmark = benchmark();
    TargetField.PTP_CONFIGURATION.write(benchmark, UserSetup.slurm(values).getName());
    TargetField.SSH_HOST.write(benchmark, System.getenv("TESTBED_SSH_HOST"));
    TargetField.SSH_CONFIG.write(benchmark, System.getenv("TESTBED_SSH_CONFIG"));
    return benchmark.doSave();
  }

  private static String console(ILaunch launch) {
    return launch.getProcesses()[0].getStreamsProxy().getOutputStreamMonitor().getContents();
  }

  private void assertKernelRuns(ILaunchConfiguration benchmark, String through, int ranks)
      throws Exception {
    ILaunch launch = benchmark.launch(ILaunchManager.RUN_MODE, null);
    Ui.waitUntil("the run", 90, launch::isTerminated);
    assertEquals(0, launch.getProcesses()[0].getExitValue(), console(launch));
    Result result =
        ResultFile.read(project.getFolder("results").members()[0].getLocation().toPath());
    assertEquals(RunInfo.Status.FINISHED, result.run().orElseThrow().status());
    assertEquals(ranks, result.run().orElseThrow().hosts().size());
    assertEquals(
        List.of(8L, 16L, 32L), result.reports().get(0).rows().stream().map(Row::bytes).toList());
    Ui.waitUntil(
        "PTP's own launch to end",
        () ->
            List.of(UserSetup.LAUNCHES.getLaunches()).stream()
                .filter(ILaunch::isTerminated)
                .anyMatch(it -> it.getLaunchConfiguration().getName().startsWith(through)));
  }
}
