package org.rankline.app;

import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.Launch;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;

/** The project that a new workspace starts with: a trace, and a benchmark ready to launch. */
public final class SampleProject {
  private static final String TRACE = "halo16.clog2";
  private static final String BENCHMARK = "Ping-pong";

  private SampleProject() {}

  /** Creates what is missing of the project, replacing nothing, and returns its trace. */
  public static IFile create() throws CoreException {
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("Sample");
    if (!project.exists()) {
      project.create(null);
    }
    project.open(null);
    IFile trace = project.getFile(TRACE);
    if (!trace.exists()) {
      trace.create(SampleProject.class.getResourceAsStream(TRACE), IResource.NONE, null);
    }
    if (!project.getFile(BENCHMARK + ".launch").exists()) {
      addBenchmark(project);
    }
    return trace;
  }

  private static void addBenchmark(IProject project) throws CoreException {
    ILaunchConfigurationWorkingCopy benchmark =
        DebugPlugin.getDefault()
            .getLaunchManager()
            .getLaunchConfigurationType("org.rankline.bench.ui.benchmark")
            .newInstance(project, BENCHMARK);
    benchmark.setAttribute(
        IDebugUIConstants.ATTR_FAVORITE_GROUPS, List.of(IDebugUIConstants.ID_RUN_LAUNCH_GROUP));
    addToHistory(benchmark.doSave());
  }

  /**
   * Makes the configuration the one that Run &gt; Run starts. Eclipse takes that from its launch
   * history, which has no API but records every launch that is added, even one that runs nothing.
   */
  private static void addToHistory(ILaunchConfiguration configuration) {
    // The history starts to listen when it is first asked.
    if (DebugUITools.getLastLaunch(IDebugUIConstants.ID_RUN_LAUNCH_GROUP) != null) {
      return;
    }
    ILaunch empty = new Launch(configuration, ILaunchManager.RUN_MODE, null);
    ILaunchManager launches = DebugPlugin.getDefault().getLaunchManager();
    launches.addLaunch(empty);
    launches.removeLaunch(empty);
  }
}
