package org.rankline.ptp.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.rankline.ptp.tests.StandInDelegate.KEY;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.osgi.service.prefs.BackingStoreException;

/** PTP launch configurations as its dialog saves them, for a program of the user's own. */
final class UserSetup {
  static final ILaunchManager LAUNCHES = DebugPlugin.getDefault().getLaunchManager();

  private UserSetup() {}

  static ILaunchConfiguration openMpi(String name, int ranks) throws CoreException {
    return save(
        name,
        StandInDelegate.LOCAL,
        StandInDelegate.OPEN_MPI,
        Map.of("mpiNumberOfProcesses", ranks));
  }

  /** Two ranks under the test cluster's Slurm, over ssh. */
  static ILaunchConfiguration slurm(String partition) throws CoreException {
    needCluster();
    return slurm(Map.of("srun.ntasks", 2, "partition", partition));
  }

  static ILaunchConfiguration slurm(Map<String, Object> values) throws CoreException {
    return save("Solver on the cluster", StandInDelegate.SSH, StandInDelegate.SLURM, values);
  }

  /** Chooses a script on the import page, and then leaves the dialog on {@code page}. */
  static void importScript(ILaunchConfiguration configuration, String script, String page)
      throws CoreException {
    String id = configuration.getAttribute(KEY + "RESOURCE_MANAGER_NAME", "");
    ILaunchConfigurationWorkingCopy edited = configuration.getWorkingCopy();
    edited.setAttribute(id + ".script_path", script);
    edited.setAttribute(id + ".valid_Import.SLURM.Script", "script_path");
    edited.setAttribute(id + ".current_controller", page);
    edited.doSave();
  }

  static void needCluster() {
    boolean there = System.getenv("RANKLINE_TESTBED") != null;
    assertTrue(there || !"true".equals(System.getenv("CI")), "CI has no test cluster");
    assumeTrue(there, "needs Slurm and sshd: releng/test --cluster");
  }

  private static ILaunchConfiguration save(
      String name, String connection, String definition, Map<String, Object> values)
      throws CoreException {
    String id = StandInDelegate.uniqueId(connection, definition);
    Map<String, Object> keys = new HashMap<>();
    keys.put(KEY + "CONFIGURATION_NAME", definition);
    keys.put(KEY + "RESOURCE_MANAGER_NAME", id);
    keys.put(KEY + "SYSTEM_TYPE", "SLURM");
    keys.put(KEY + "ATTR_REMOTE_EXECUTABLE_PATH", "/nonexistent/solver");
    keys.put(KEY + "ARGUMENT_ATTR", "--steps 5");
    keys.put(KEY + "ATTR_COPY_EXECUTABLE_FROM_LOCAL", true);
    keys.put(KEY + "ATTR_LOCAL_EXECUTABLE_PATH", "/nonexistent/build/solver");
    keys.put(KEY + "ATTR_SYNC_BEFORE", true);
    keys.put(KEY + "ATTR_SYNC_AFTER", true);
    keys.put(KEY + "ATTR_SYNC_RULES", List.of("a rule that copies the solver's files"));
    keys.put(id + ".executablePath", "/nonexistent/solver");
    keys.put(id + ".executableDirectory", "/nonexistent");
    keys.put(id + ".progArgs", "--steps 5");
    keys.put(id + ".current_controller", "Basic.Settings");
    keys.put(id + ".valid_Basic.Settings", String.join(" ", values.keySet()));
    values.forEach((attribute, value) -> keys.put(id + "." + attribute, value));
    ILaunchConfigurationWorkingCopy configuration =
        LAUNCHES.getLaunchConfigurationType(KEY + "parallelLaunch").newInstance(null, name);
    configuration.setAttributes(keys);
    StandInDelegate.connections().put(name, connection);
    return configuration.doSave();
  }

  static void remove() throws CoreException, BackingStoreException, InterruptedException {
    for (Job watcher : StandInDelegate.WATCHERS) {
      watcher.cancel();
      watcher.join();
    }
    StandInDelegate.WATCHERS.clear();
    for (String job : StandInDelegate.SUBMITTED) {
      StandInDelegate.run(StandInDelegate.LOCAL, "scancel --quiet " + job);
    }
    StandInDelegate.SUBMITTED.clear();
    StandInDelegate.SYNCHRONIZED.clear();
    LAUNCHES.removeLaunches(LAUNCHES.getLaunches());
    for (ILaunchConfiguration configuration : LAUNCHES.getLaunchConfigurations()) {
      configuration.delete();
    }
    StandInDelegate.connections().clear();
  }
}
