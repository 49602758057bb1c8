package org.rankline.ptp.tests;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;
import org.osgi.service.prefs.Preferences;

/**
 * Stands in for PTP 9.4's launch delegate. It reads only the keys that docs/ptp.md lists, runs the
 * job for real, and has PTP's quirks.
 */
public final class StandInDelegate extends LaunchConfigurationDelegate {
  static final String KEY = "org.eclipse.ptp.launch.";
  static final String OPEN_MPI = "Generic OpenMPI Interactive";
  static final String SLURM = "Generic SLURM Batch";
  static final String LOCAL = "org.eclipse.remote.LocalServices:Local";
  static final String SSH = "org.eclipse.remote.JSch:Testbed";

  /** The Slurm ids, for tests that act as the scheduler's other users. */
  static final List<String> SUBMITTED = new CopyOnWriteArrayList<>();

  static final List<Job> WATCHERS = new CopyOnWriteArrayList<>();

  /** The Synchronize rules that PTP would have carried out. */
  static final List<String> SYNCHRONIZED = new CopyOnWriteArrayList<>();

  /** While a test holds this, sbatch has queued the job and has not yet answered. */
  static final Semaphore ANSWER = new Semaphore(1);

  private static final Set<String> ALWAYS_VALID =
      Set.of("executablePath", "executableDirectory", "progArgs");

  static Preferences connections() {
    return InstanceScope.INSTANCE.getNode("org.eclipse.remote.core/remoteLaunchConfig");
  }

  static String uniqueId(String connection, String definition) {
    String root = definition.equals(OPEN_MPI) ? "Generic Open MPI Interactive" : definition;
    String text = connection.replaceFirst(":", "/") + "/" + root;
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  @Override
  public ILaunch getLaunch(ILaunchConfiguration configuration, String mode) {
    return new StandInLaunch(configuration, mode);
  }

  @Override
  public void launch(
      ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
      throws CoreException {
    String connection = connections().get(configuration.getName(), "");
    String definition = configuration.getAttribute(KEY + "CONFIGURATION_NAME", "");
    String id = uniqueId(connection, definition);
    require(!connection.isEmpty(), "no connection");
    require(id.equals(configuration.getAttribute(KEY + "RESOURCE_MANAGER_NAME", "")), "wrong id");
    require(!configuration.hasAttribute(KEY + "SYSTEM_TYPE"), "would ask to start the monitor");
    require(
        !configuration.getAttribute(KEY + "ATTR_COPY_EXECUTABLE_FROM_LOCAL", false),
        "would overwrite the program with the user's own");
    run(
        connection,
        "test -e " + configuration.getAttribute(KEY + "ATTR_REMOTE_EXECUTABLE_PATH", "''"));
    // Like PTP, it quotes nothing.
    String program =
        value(configuration, id, "executablePath") + " " + value(configuration, id, "progArgs");
    String enter = "cd " + value(configuration, id, "executableDirectory") + " && ";
    synchronize(configuration, "ATTR_SYNC_BEFORE");
    StandInControl control = new StandInControl(connection);
    if (definition.equals(OPEN_MPI)) {
      String ranks = value(configuration, id, "mpiNumberOfProcesses");
      run(connection, enter + "mpirun --oversubscribe -np " + ranks + " " + program);
      control.ended("1");
      ((StandInLaunch) launch).submitted(control, "1");
      launch.addProcess(new StandInProcess(launch, "1", () -> {}, true));
      synchronize(configuration, "ATTR_SYNC_AFTER");
      return;
    }
    String script = value(configuration, id, "script_path");
    String job =
        run(
            connection,
            enter
                + "sbatch --parsable "
                + (script.isEmpty()
                    ? options(configuration, id) + "--wrap 'srun --mpi=pmix " + program + "'"
                    : script));
    SUBMITTED.add(job);
    ANSWER.acquireUninterruptibly();
    ANSWER.release();
    require(!monitor.isCanceled(), "the launch was cancelled, and its job is left in the queue");
    ((StandInLaunch) launch).submitted(control, job);
    Job watcher =
        Job.createSystem(
            "Polling Slurm",
            stop -> {
              watch(launch, control, connection, job, stop);
            });
    WATCHERS.add(watcher);
    watcher.schedule();
  }

  private static String options(ILaunchConfiguration configuration, String id)
      throws CoreException {
    StringBuilder options = new StringBuilder();
    for (String name :
        List.of("partition", "output", "error", "srun.ntasks", "srun.ntasks_per_node")) {
      String value = value(configuration, id, name);
      if (!value.isEmpty()) {
        options.append("--" + name.replace("srun.", "").replace('_', '-') + "=" + value + " ");
      }
    }
    return options.toString();
  }

  private static void synchronize(ILaunchConfiguration configuration, String when)
      throws CoreException {
    if (configuration.getAttribute(KEY + when, false)) {
      SYNCHRONIZED.addAll(configuration.getAttribute(KEY + "ATTR_SYNC_RULES", List.of()));
    }
  }

  /**
   * The process comes only when the job has left the queue, and never if it was cancelled there.
   */
  private static void watch(
      ILaunch launch, StandInControl control, String connection, String job, IProgressMonitor stop)
      throws CoreException {
    StandInProcess process = null;
    while (!stop.isCanceled() && (process == null || !process.isTerminated())) {
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
      String state = run(connection, "squeue -h -t all -o %T -j " + job);
      boolean over = !state.matches("PENDING|RUNNING|COMPLETING");
      if (over) {
        control.ended(job);
      }
      if (process == null && state.equals("CANCELLED")) {
        return;
      } else if (process == null && !state.equals("PENDING")) {
        process =
            new StandInProcess(launch, job, () -> control.control(job, "TERMINATE", null), over);
        launch.addProcess(process);
      } else if (over) {
        process.end();
      }
    }
  }

  private static String value(ILaunchConfiguration configuration, String id, String name)
      throws CoreException {
    String page = configuration.getAttribute(id + ".current_controller", "");
    List<String> valid = List.of(configuration.getAttribute(id + ".valid_" + page, "").split(" "));
    return ALWAYS_VALID.contains(name) || valid.contains(name)
        ? configuration.getAttributes().getOrDefault(id + "." + name, "").toString()
        : "";
  }

  static String run(String connection, String command) throws CoreException {
    ProcessBuilder builder =
        connection.equals(LOCAL)
            ? new ProcessBuilder("sh", "-c", command)
            : new ProcessBuilder(
                "ssh",
                "-F",
                System.getenv("TESTBED_SSH_CONFIG"),
                System.getenv("TESTBED_SSH_HOST"),
                command);
    builder.environment().put("OMPI_ALLOW_RUN_AS_ROOT", "1");
    builder.environment().put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    try {
      Process process = builder.redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      require(process.onExit().join().exitValue() == 0, output);
      return output.strip();
    } catch (IOException e) {
      throw new CoreException(Status.error(command, e));
    }
  }

  private static void require(boolean condition, String failure) throws CoreException {
    if (!condition) {
      throw new CoreException(Status.error(failure));
    }
  }
}
