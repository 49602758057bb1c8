package org.rankline.trace.recorder.ui;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;
import org.rankline.core.Failures;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.RunRecorder;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.trace.recorder.RecorderOptions;
import org.rankline.trace.recorder.Recording;
import org.rankline.ui.Preferences;

/** Starts a recording, once the program's project is saved and built. */
public final class TraceDelegate extends LaunchConfigurationDelegate {
  @Override
  public void launch(
      ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
      throws CoreException {
    try {
      TraceField.check(configuration);
      if (TargetConfiguration.handOver(configuration).isPresent()) {
        throw new IllegalArgumentException(RunRecorder.NOT_THROUGH_PTP);
      }
      int ranks = TraceField.ranks(configuration);
      Target target = TargetConfiguration.read(configuration, ranks, DefinitionCatalog.load());
      String program = TraceField.expand(TraceField.PROGRAM, configuration);
      List<String> words =
          TraceField.words(program, TraceField.expand(TraceField.ARGUMENTS, configuration));
      RecorderOptions options =
          new RecorderOptions(
              TraceField.expand(TraceField.MPICC, configuration),
              Optional.empty(),
              TraceField.samples(configuration));
      String name = program.substring(program.lastIndexOf('/') + 1);
      Path trace = TraceFiles.forRun(configuration, name);
      String title = name + " on " + ranks + (ranks == 1 ? " rank" : " ranks");
      Map<String, String> notes = PendingRecordings.notes(configuration, title);
      if (monitor == null || !monitor.isCanceled()) {
        new RecordingJob(
                title,
                launch,
                (listener, progress) ->
                    Recording.run(
                        target,
                        words,
                        options,
                        trace,
                        Preferences.environment(),
                        new DialogPrompter(),
                        notes,
                        listener,
                        progress))
            .start();
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new CoreException(Status.error(Failures.describe(e)));
    }
  }

  @Override
  protected IProject[] getBuildOrder(ILaunchConfiguration configuration, String mode)
      throws CoreException {
    return computeReferencedBuildOrder(
        TraceFiles.project(configuration).stream().toArray(IProject[]::new));
  }
}
