package org.rankline.bench.ui.launch;

import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.bench.run.Benchmark;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Finding;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.launch.ui.Workload;
import org.rankline.ui.Preferences;

/** The kernel, as the Target and Resources tabs see it. */
final class BenchmarkWorkload implements Workload {
  @Override
  public int ranks(ILaunchConfiguration configuration) throws CoreException {
    return Attribute.settings(configuration).ranks();
  }

  @Override
  public Program program(ILaunchConfiguration configuration, Target target) throws CoreException {
    return Benchmark.previewProgram(Attribute.request(configuration, target));
  }

  @Override
  public List<Finding> check(
      ILaunchConfiguration configuration, Target target, Prompter prompter, Progress progress)
      throws CoreException {
    return Toolchain.check(
        target,
        Attribute.request(configuration, target).wishes(),
        Preferences.environment(),
        prompter,
        progress);
  }
}
