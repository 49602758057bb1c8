package org.rankline.app;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.ui.handlers.HandlerUtil;
import org.rankline.launch.ui.RunDialog;

/** Opens Run Configurations on one of the launch type that follows its name in plugin.xml. */
public final class LaunchHandler extends AbstractHandler implements IExecutableExtension {
  private String typeId;

  @Override
  public void setInitializationData(IConfigurationElement element, String property, Object data) {
    typeId = (String) data;
  }

  @Override
  public Object execute(ExecutionEvent event) {
    RunDialog.open(HandlerUtil.getActiveWorkbenchWindow(event).getShell(), typeId);
    return null;
  }
}
