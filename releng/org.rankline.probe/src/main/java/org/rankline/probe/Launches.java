package org.rankline.probe;

import java.util.Set;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;

/** Stores, edits and runs the workspace's one benchmark. */
final class Launches {
  private static final String PREFIX = "org.rankline.bench.ui.";

  private Launches() {}

  static void loadDelegate(String id) throws CoreException {
    type(id).getDelegates(Set.of(ILaunchManager.RUN_MODE))[0].getDelegate();
  }

  static void configure(String sizes) throws CoreException {
    ILaunchConfigurationWorkingCopy copy = type(PREFIX + "benchmark").newInstance(null, "Probe");
    copy.setAttribute(PREFIX + "version", 1);
    copy.setAttribute(PREFIX + "ranks", "2");
    copy.setAttribute(PREFIX + "sizes", sizes);
    copy.setAttribute(PREFIX + "iterations", "20");
    copy.doSave();
  }

  /** Opens the Run Configurations dialog, and leaves it open. */
  static void edit() throws CoreException {
    StructuredSelection selection = new StructuredSelection(stored());
    Screen.display()
        .asyncExec(
            () ->
                DebugUITools.openLaunchConfigurationDialogOnGroup(
                    Screen.window().getShell(), selection, IDebugUIConstants.ID_RUN_LAUNCH_GROUP));
  }

  static void run() throws CoreException, InterruptedException {
    ILaunch launch = stored().launch(ILaunchManager.RUN_MODE, null);
    Screen.until("the end of the benchmark", launch::isTerminated);
  }

  private static ILaunchConfiguration stored() throws CoreException {
    return manager().getLaunchConfigurations(type(PREFIX + "benchmark"))[0];
  }

  private static ILaunchConfigurationType type(String id) {
    ILaunchConfigurationType type = manager().getLaunchConfigurationType(id);
    if (type == null) {
      throw new IllegalStateException("no launch type " + id);
    }
    return type;
  }

  private static ILaunchManager manager() {
    return DebugPlugin.getDefault().getLaunchManager();
  }
}
