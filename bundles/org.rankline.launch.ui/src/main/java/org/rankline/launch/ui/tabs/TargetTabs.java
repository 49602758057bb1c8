package org.rankline.launch.ui.tabs;

import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.ILaunchConfigurationTab;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.config.Workload;

/** The Target and Resources tabs of one launch dialog, and what the two share. */
public final class TargetTabs {
  private final Workload workload;
  private final TargetTab target = new TargetTab(this);
  private final ResourcesTab resources = new ResourcesTab(this);
  private @Nullable DefinitionCatalog catalog;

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
  Optional<DefinitionCatalog> catalog() {
    return Optional.ofNullable(catalog);
  }

  void adopt(DefinitionCatalog loaded) {
    catalog = loaded;
    resources.catalogChanged();
  }

  Target read(ILaunchConfiguration configuration) throws CoreException {
    return TargetConfiguration.read(
        configuration, workload.ranks(configuration), catalog().orElseThrow());
  }
}
