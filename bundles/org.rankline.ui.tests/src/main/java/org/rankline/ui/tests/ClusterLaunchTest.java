package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IDisconnect;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.file.ResultFile;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.config.TargetField;

/** Launch configurations on real launchers, schedulers and a real sshd. */
class ClusterLaunchTest {
  private static final String ID = "org.rankline.bench.ui.";

  @RegisterExtension final Launches launches = new Launches("cluster");
  private final IProject project = launches.project;
  private final Shell shell = Ui.page().getWorkbenchWindow().getShell();
  private final String jobName = "t" + UUID.randomUUID();

  @Test
  void nativeTransportOnOpenMpi() throws Exception {
    ILaunchConfigurationWorkingCopy configuration = configuration("openmpi");
    configuration.setAttribute(ID + "transport", "native");
    RunInfo run = finished(start(configuration));
    assertEquals("native", run.transport());
    assertTrue(run.mpi().contains("Open MPI"), run.mpi());
  }

  @Test
  void mpich() throws Exception {
    RunInfo run = finished(start(configuration("mpich")));
    assertEquals("native", run.transport());
    assertTrue(run.mpi().contains("MPICH"), run.mpi());
  }

  @Test
  void slurm() throws Exception {
    RunInfo run = finished(start(onSlurm("debug")));
    assertTrue(Testbed.output("scontrol", "show", "job", run.origin().jobId()).contains(jobName));
  }

  @Test
  void gridEngine() throws Exception {
    Testbed.variable("SGE_ROOT");
    assertTrue(finished(start(configuration("gridengine"))).origin().jobId().matches("\\d+"));
  }

  @Test
  void slurmOverSshAsksForThePasswordOnce() throws Exception {
    String password = Testbed.variable("TESTBED_SSH_PASSWORD");
    ILaunchConfigurationWorkingCopy configuration = onSlurm("debug");
    TargetField.SSH_HOST.write(configuration, Testbed.variable("TESTBED_SSH_PASSWORD_HOST"));
    TargetField.SSH_CONFIG.write(configuration, Testbed.variable("TESTBED_SSH_CONFIG"));
    ILaunch launch = start(configuration);
    Ui.inDialog(
        () -> {},
        "SSH Login",
        dialog -> {
          Text answer = Ui.findAll(dialog, Text.class).get(0);
          assertTrue((answer.getStyle() & SWT.PASSWORD) != 0);
          answer.setText(password);
          Ui.screenshot(dialog, "launch-password");
          LaunchDialog.press(dialog, "OK");
          return null;
        });
    RunInfo run = finished(launch);
    assertTrue(Testbed.output("scontrol", "show", "job", run.origin().jobId()).contains(jobName));
    assertFalse((launches.console() + configuration.getAttributes()).contains(password));
  }

  @Test
  void terminateCancelsAQueuedJobInTheScheduler() throws Exception {
    ILaunch launch = start(onSlurm("closed"));
    launches.await(() -> LaunchDialog.text(shell).contains("PartitionDown"));
    Ui.screenshot(shell, "launch-queued");
    assertTrue(launches.console().contains("PartitionDown"), launches.console());
    assertEquals("PENDING", inSlurm("%T"));
    launch.terminate();
    launches.await(launch::isTerminated);
    assertEquals("CANCELLED", inSlurm("%T"));
  }

  @Test
  void aJobThatWasLeftIsFoundAgainAndNotSubmittedTwice() throws Exception {
    ILaunch launch = start(onSlurm("closed"));
    launches.await(() -> launches.console().contains("PartitionDown"));
    String job = inSlurm("%i");
    ((IDisconnect) launch).disconnect();
    launches.await(launch::isTerminated);
    launches.manager.removeLaunch(launch);
    assertEquals("PENDING", inSlurm("%T"));
    Testbed.output("scontrol", "update", "JobId=" + job, "Partition=debug");

    Launches.startUp();
    Ui.waitUntil("the launch", () -> launches.manager.getProcesses().length == 1);
    assertEquals(job, finished(launches.manager.getLaunches()[0]).origin().jobId());
    assertEquals(job, inSlurm("%i"));
  }

  @Test
  void startUpWithNoPendingJobShowsNothing() throws Exception {
    Launches.startUp();
    Ui.dispatchPending();
    assertEquals(0, launches.manager.getLaunches().length);
    assertNull(Ui.page().findViewReference(ID + "results"));
  }

  private ILaunchConfigurationWorkingCopy configuration(String definition) throws CoreException {
    ILaunchConfigurationWorkingCopy configuration = launches.tinyBenchmark("8:32");
    TargetField.DEFINITION.write(configuration, definition);
    return configuration;
  }

  private ILaunchConfigurationWorkingCopy onSlurm(String queue) throws CoreException {
    Testbed.variable("RANKLINE_TESTBED");
    ILaunchConfigurationWorkingCopy configuration = configuration("slurm");
    TargetConfiguration.setValues(
        configuration, "slurm", Map.of("queue", queue, "extraOptions", "--job-name=" + jobName));
    return configuration;
  }

  private String inSlurm(String format) {
    return Testbed.output("squeue", "-h", "-t", "all", "-n", jobName, "-o", format);
  }

  private static ILaunch start(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
    return configuration.doSave().launch(ILaunchManager.RUN_MODE, null);
  }

  private RunInfo finished(ILaunch launch) throws Exception {
    launches.await(launch::isTerminated);
    assertEquals(0, launch.getProcesses()[0].getExitValue(), launches.console());
    try (Stream<Path> files = Files.list(project.getFolder("results").getLocation().toPath())) {
      List<Path> saved = files.toList();
      assertEquals(1, saved.size());
      Result result = ResultFile.read(saved.get(0));
      assertEquals(
          List.of(8L, 16L, 32L), result.reports().get(0).rows().stream().map(Row::bytes).toList());
      launches.await(() -> LaunchDialog.text(shell).contains(saved.get(0).getFileName() + ""));
      return result.run().orElseThrow();
    }
  }
}
