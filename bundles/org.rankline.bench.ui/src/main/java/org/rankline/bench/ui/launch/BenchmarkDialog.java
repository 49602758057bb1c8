package org.rankline.bench.ui.launch;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.widgets.Shell;
import org.rankline.launch.ui.UiThread;

/** Opens Run Configurations on a benchmark. */
public final class BenchmarkDialog {
  private BenchmarkDialog() {}

  /** Shows the workspace's first benchmark, or a new one if it has none. */
  public static void open(Shell shell) {
    Job.create(
            "Finding a benchmark",
            (ICoreRunnable)
                monitor -> {
                  StructuredSelection chosen = new StructuredSelection(configuration());
                  UiThread.later(
                      shell,
                      () ->
                          DebugUITools.openLaunchConfigurationDialogOnGroup(
                              shell, chosen, IDebugUIConstants.ID_RUN_LAUNCH_GROUP));
                })
        .schedule();
  }

  private static ILaunchConfiguration configuration() throws CoreException {
    ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
    ILaunchConfigurationType type =
        manager.getLaunchConfigurationType(Attribute.PREFIX + "benchmark");
    ILaunchConfiguration[] existing = manager.getLaunchConfigurations(type);
    if (existing.length > 0) {
      return existing[0];
    }
    ILaunchConfigurationWorkingCopy fresh =
        type.newInstance(null, manager.generateLaunchConfigurationName("Ping-pong"));
    Attribute.writeDefaults(fresh);
    return fresh.doSave();
  }
}
