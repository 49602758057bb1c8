package org.rankline.trace.recorder.ui;

import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.rankline.launch.ui.tabs.TargetTabs;

/** The tabs of a recording in the launch dialogs. */
public final class TraceTabGroup extends AbstractLaunchConfigurationTabGroup {
  @Override
  public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
    TargetTabs where = new TargetTabs(new TraceWorkload());
    setTabs(new ProgramTab(), where.target(), where.resources(), new CommonTab());
  }
}
