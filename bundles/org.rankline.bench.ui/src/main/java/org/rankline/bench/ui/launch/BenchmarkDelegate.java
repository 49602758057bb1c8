package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.ILaunchConfigurationDelegate2;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.BenchmarkRequest;
import org.rankline.bench.run.Settings;
import org.rankline.core.Failures;
import org.rankline.launch.job.HandOver;
import org.rankline.launch.ui.RunRecorder;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.ui.Preferences;

/** Starts a benchmark. It runs none of the workspace's code, so nothing is saved or built first. */
public final class BenchmarkDelegate implements ILaunchConfigurationDelegate2 {
  @Override
  public void launch(
      ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
      throws CoreException {
    try {
      Settings settings = BenchmarkWorkload.settings(configuration);
      BenchmarkRequest request =
          BenchmarkWorkload.request(
              configuration,
              TargetConfiguration.read(configuration, settings.ranks(), DefinitionCatalog.load()));
      Optional<HandOver> handOver = TargetConfiguration.handOver(configuration);
      boolean recorded = Boolean.parseBoolean(Attribute.RECORD.read(configuration));
      if (recorded && handOver.isPresent()) {
        throw new IllegalArgumentException(RunRecorder.NOT_THROUGH_PTP);
      }
      ResultStore store = ResultStore.of(configuration);
      Map<String, String> notes = PendingBenchmarks.notes(configuration, store);
      if (monitor == null || !monitor.isCanceled()) {
        BenchmarkJob job =
            new BenchmarkJob(
                launch,
                settings,
                store,
                recorded,
                (listener, progress) ->
                    Benchmark.run(
                        request,
                        handOver,
                        Preferences.environment(),
                        new DialogPrompter(),
                        notes,
                        listener,
                        progress));
        job.start("Starting " + job.getName() + "...");
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new CoreException(Status.error(Failures.describe(e)));
    }
  }

  @Override
  public ILaunch getLaunch(ILaunchConfiguration configuration, String mode) {
    return null;
  }

  @Override
  public boolean preLaunchCheck(
      ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
    return true;
  }

  @Override
  public boolean buildForLaunch(
      ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
    return false;
  }

  @Override
  public boolean finalLaunchCheck(
      ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
    return true;
  }
}
