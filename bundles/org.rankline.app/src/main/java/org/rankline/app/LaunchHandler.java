package org.rankline.app;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;

/** Opens Run Configurations on one of the launch type that follows its name in plugin.xml. */
public final class LaunchHandler extends AbstractHandler implements IExecutableExtension {
  private static final String GROUP = IDebugUIConstants.ID_RUN_LAUNCH_GROUP;

  private String typeId;

  @Override
  public void setInitializationData(IConfigurationElement element, String property, Object data) {
    typeId = (String) data;
  }

  @Override
  public Object execute(ExecutionEvent event) {
    ICoreRunnable open =
        monitor -> {
          StructuredSelection chosen = new StructuredSelection(configuration());
          Windows.later(
              window ->
                  DebugUITools.openLaunchConfigurationDialogOnGroup(
                      window.getShell(), chosen, GROUP));
        };
    Job.create("Preparing a run configuration", open).schedule();
    return null;
  }

  /** The last one launched if it is of this type, or else any that is, or else a new one. */
  private ILaunchConfiguration configuration() throws CoreException {
    ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
    ILaunchConfigurationType type = manager.getLaunchConfigurationType(typeId);
    ILaunchConfiguration last = DebugUITools.getLastLaunch(GROUP);
    if (last != null && last.exists() && last.getType().equals(type)) {
      return last;
    }
    ILaunchConfiguration[] existing = manager.getLaunchConfigurations(type);
    return existing.length > 0
        ? existing[0]
        : type.newInstance(null, manager.generateLaunchConfigurationName(type.getName())).doSave();
  }
}
