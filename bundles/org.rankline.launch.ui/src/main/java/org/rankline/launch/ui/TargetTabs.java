package org.rankline.launch.ui;

import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.ILaunchConfigurationTab;
import org.rankline.launch.job.Target;

/** The Target and Resources tabs of one launch dialog, and what the two share. */
public final class TargetTabs {
  private final Workload workload;
  private final TargetTab target = new TargetTab(this);
  private final ResourcesTab resources = new ResourcesTab(this);
  private Catalog catalog;

  /** Tabs for a launch type that runs the workload. */
  public TargetTabs(Workload workload) {
    this.workload = workload;
  }

  /** Where the job runs. */
  public ILaunchConfigurationTab target() {
    return target;
  }

  /** The chosen definition's own form, and the preview. */
  public ILaunchConfigurationTab resources() {
    return resources;
  }

  Workload workload() {
    return workload;
  }

  /** Empty while the definitions are being read. */
  Optional<Catalog> catalog() {
    return Optional.ofNullable(catalog);
  }

  void adopt(Catalog loaded) {
    catalog = loaded;
    resources.catalogChanged();
  }

  Target read(ILaunchConfiguration configuration) throws CoreException {
    return Targets.read(configuration, workload.ranks(configuration), catalog);
  }
}
