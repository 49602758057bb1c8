package org.rankline.launch.ui;

import java.util.stream.Stream;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.widgets.Shell;
import org.rankline.launch.ui.widgets.UiThread;

/** Opens Run Configurations on a configuration of one launch type. */
public final class RunDialog {
  private static final String GROUP = IDebugUIConstants.ID_RUN_LAUNCH_GROUP;

  private RunDialog() {}

  /** Shows the last one launched if it is of this type, or else any that is, or else a new one. */
  public static void open(Shell shell, String typeId) {
    ICoreRunnable open =
        monitor -> {
          StructuredSelection chosen = new StructuredSelection(configuration(typeId));
          UiThread.later(
              shell, () -> DebugUITools.openLaunchConfigurationDialogOnGroup(shell, chosen, GROUP));
        };
    Job.create("Preparing a run configuration", open).schedule();
  }

  private static ILaunchConfiguration configuration(String typeId) throws CoreException {
    ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
    ILaunchConfigurationType type = manager.getLaunchConfigurationType(typeId);
    ILaunchConfiguration last = DebugUITools.getLastLaunch(GROUP);
    if (last != null && last.exists() && last.getType().equals(type) && listed(last)) {
      return last;
    }
    for (ILaunchConfiguration existing : manager.getLaunchConfigurations(type)) {
      if (listed(existing)) {
        return existing;
      }
    }
    return type.newInstance(null, manager.generateLaunchConfigurationName(type.getName())).doSave();
  }

  /** The dialog hides configurations of closed and deleted projects, and would open on nothing. */
  private static boolean listed(ILaunchConfiguration configuration) throws CoreException {
    IResource[] resources = configuration.getMappedResources();
    return resources == null
        || Stream.of(resources)
            .map(IResource::getProject)
            .anyMatch(project -> project != null && project.isOpen());
  }
}
