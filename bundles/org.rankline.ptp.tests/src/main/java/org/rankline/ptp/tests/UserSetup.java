package org.rankline.ptp.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.rankline.ptp.tests.StandInDelegate.KEY;

import java.util.HashMap;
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
        Map.of("mpiNumberOfProcesses", "" + ranks));
  }

  /** Two ranks under the test cluster's Slurm, over ssh. */
  static ILaunchConfiguration slurm(String partition) throws CoreException {
    needCluster();
    return save(
        "Solver on the cluster",
        StandInDelegate.SSH,
        StandInDelegate.SLURM,
        Map.of("srun.ntasks", "2", "partition", partition));
  }

  static void needCluster() {
    boolean there = System.getenv("RANKLINE_TESTBED") != null;
    assertTrue(there || !"true".equals(System.getenv("CI")), "CI has no test cluster");
    assumeTrue(there, "needs Slurm and sshd: releng/test --cluster");
  }

  private static ILaunchConfiguration save(
      String name, String connection, String definition, Map<String, String> values)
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
    LAUNCHES.removeLaunches(LAUNCHES.getLaunches());
    for (ILaunchConfiguration configuration : LAUNCHES.getLaunchConfigurations()) {
      configuration.delete();
    }
    StandInDelegate.connections().clear();
  }
}
