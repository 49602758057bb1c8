package org.rankline.trace.recorder.ui;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobFunction;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.handlers.HandlerUtil;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.ui.SavedFiles;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.trace.recorder.RemoteTrace;
import org.rankline.ui.MonitorProgress;
import org.rankline.ui.Preferences;

/** "Open Remote Trace...": fetches a trace in a job, and opens the copy. */
public final class OpenRemoteHandler extends AbstractHandler {

  @Override
  public Object execute(ExecutionEvent event) {
    new RemoteDialog(HandlerUtil.getActiveShell(event))
        .ask()
        .ifPresent(
            request -> {
              Job job =
                  Job.create(
                      "Fetching " + request.host() + ":" + request.path(),
                      (IJobFunction) monitor -> fetch(request, monitor));
              job.setUser(true);
              job.schedule();
            });
    return null;
  }

  private static IStatus fetch(RemoteDialog.Request request, IProgressMonitor monitor) {
    Progress progress = new MonitorProgress(monitor, "");
    progress.report("Connecting to " + request.host(), 0);
    try (Connection connection =
        Connection.ssh(
            request.host(),
            request.sshConfig(),
            Preferences.environment(),
            new DialogPrompter(),
            progress)) {
      Path folder = SavedFiles.workspace().resolve(request.folder());
      TraceFiles.open(RemoteTrace.fetch(connection, request.path(), folder, progress));
      return Status.OK_STATUS;
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException | IllegalArgumentException e) {
      return Status.error(Failures.describe(e));
    }
  }
}
