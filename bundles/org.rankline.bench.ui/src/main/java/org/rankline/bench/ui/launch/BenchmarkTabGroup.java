package org.rankline.bench.ui.launch;

import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.rankline.launch.ui.tabs.TargetTabs;

/** The tabs of a benchmark in Run Configurations. */
public final class BenchmarkTabGroup extends AbstractLaunchConfigurationTabGroup {
  @Override
  public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
    TargetTabs where = new TargetTabs(new BenchmarkWorkload());
    setTabs(new BenchmarkTab(), where.target(), where.resources(), new CommonTab());
  }
}
