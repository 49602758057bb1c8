package org.rankline.trace.recorder.ui;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.launch.job.StoredJob;
import org.rankline.launch.ui.PendingJobs;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.trace.recorder.Recording;
import org.rankline.ui.Preferences;

/** Follows again the recordings that this workspace left. */
public final class PendingRecordings implements PendingJobs.Resumption {
  private static final PendingJobs JOBS = new PendingJobs(TraceField.PREFIX);
  private static final String TITLE = TraceField.PREFIX + "title";

  /** What is kept with a job, so that it can be taken up again. */
  static Map<String, String> notes(ILaunchConfiguration configuration, String title)
      throws CoreException {
    return JOBS.notes(configuration, Map.of(TITLE, title));
  }

  @Override
  public void start(StoredJob stored, ILaunch launch) throws IOException {
    Path trace = Recording.trace(stored);
    Files.createDirectories(trace.getParent());
    new RecordingJob(
            stored.notes().get(TITLE),
            launch,
            (listener, progress) ->
                Recording.resume(
                    stored,
                    trace,
                    Preferences.environment(),
                    new DialogPrompter(),
                    listener,
                    progress))
        .start();
  }
}
