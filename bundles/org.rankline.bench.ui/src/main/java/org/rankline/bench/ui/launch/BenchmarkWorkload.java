package org.rankline.bench.ui.launch;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.BenchmarkRequest;
import org.rankline.bench.run.Settings;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.job.HandOver;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Finding;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.config.Workload;
import org.rankline.ui.Preferences;

/** The kernel, as the Target and Resources tabs see it. */
final class BenchmarkWorkload implements Workload {
  /** The settings as they will run: whoever submits in Rankline's place decides the ranks. */
  static Settings settings(ILaunchConfiguration configuration) throws CoreException {
    return Attribute.settings(withRanksOfHandOver(configuration));
  }

  static BenchmarkRequest request(ILaunchConfiguration configuration, Target target)
      throws CoreException {
    return Attribute.request(withRanksOfHandOver(configuration), target);
  }

  private static ILaunchConfiguration withRanksOfHandOver(ILaunchConfiguration configuration)
      throws CoreException {
    Optional<HandOver> handOver = TargetConfiguration.handOver(configuration);
    if (handOver.isEmpty() || handOver.get().ranks().isEmpty()) {
      return configuration;
    }
    int ranks = handOver.get().ranks().getAsInt();
    ILaunchConfigurationWorkingCopy copy = configuration.copy(configuration.getName());
    Attribute.RANKS.write(copy, Integer.toString(ranks));
    try {
      Attribute.settings(copy);
    } catch (IllegalArgumentException e) {
      // A setting that is wrong whatever the count gets its own message.
      Attribute.settings(configuration);
      throw new IllegalArgumentException(
          "The number of ranks, "
              + ranks
              + ", comes from \""
              + handOver.get().name()
              + "\". "
              + e.getMessage(),
          e);
    }
    return copy;
  }

  @Override
  public int ranks(ILaunchConfiguration configuration) throws CoreException {
    return settings(configuration).ranks();
  }

  @Override
  public Program program(ILaunchConfiguration configuration, Target target) throws CoreException {
    return Benchmark.previewProgram(request(configuration, target));
  }

  @Override
  public List<Finding> check(
      ILaunchConfiguration configuration, Target target, Prompter prompter, Progress progress)
      throws CoreException {
    return Toolchain.check(
        target,
        request(configuration, target).overrides(),
        Preferences.environment(),
        prompter,
        progress);
  }
}
