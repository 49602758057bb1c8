package org.rankline.launch.ui.ptp;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IProcess;
import org.osgi.service.prefs.Preferences;

/** The launch of a copy of a PTP configuration. */
final class PtpLaunch implements AutoCloseable {
  private final ILaunchConfiguration copy;

  /** Done when PTP returns, and empty if it failed. */
  private final CompletableFuture<Optional<ILaunch>> submission = new CompletableFuture<>();

  private volatile IStatus failure = Status.error("It failed unexpectedly; see the Error Log.");

  private PtpLaunch(ILaunchConfiguration copy) {
    this.copy = copy;
  }

  static PtpLaunch start(PtpConfiguration configuration, String folder, String executable)
      throws CoreException {
    String connection = connections().get(configuration.name(), "");
    if (!configuration.hasTargetSystem() || connection.isEmpty()) {
      throw new CoreException(
          Status.error("It lacks a target system or a connection. Set both on its Resources tab."));
    }
    PtpLaunch launch = new PtpLaunch(configuration.copyFor(folder, executable));
    connections().put(launch.copy.getName(), connection);
    // A job of its own: with Open MPI, PTP returns only when the program has ended.
    Job.createSystem(
            "Handing over to PTP",
            monitor -> {
              launch.submit();
            })
        .schedule();
    return launch;
  }

  /** Never cancelled: PTP would submit all the same, and then withhold the job's id. */
  private void submit() {
    Optional<ILaunch> launch = Optional.empty();
    try {
      launch = Optional.of(copy.launch(ILaunchManager.RUN_MODE, new NullProgressMonitor()));
    } catch (CoreException e) {
      failure = e.getStatus();
    } finally {
      submission.complete(launch);
    }
  }

  /** Whether PTP says that the job has ended. It may say so late, and with no event. */
  boolean isOver() throws CoreException {
    if (!submission.isDone()) {
      return false;
    }
    ILaunch launch = submission.join().orElseThrow(() -> new CoreException(failure));
    IProcess[] processes = launch.getProcesses();
    if (processes.length > 0) {
      return Stream.of(processes).allMatch(IProcess::isTerminated);
    }
    // A job has no process while it is queued, and gets none if it is cancelled there.
    try {
      Optional<PtpJob> job = PtpJob.of(launch);
      return job.isEmpty() || job.get().hasEnded();
    } catch (CoreException unknown) {
      return false;
    }
  }

  /** Cancels the job, at once or as soon as PTP has submitted it, and tells how that went. */
  CompletableFuture<IStatus> terminate() {
    return submission.thenApply(
        launch -> launch.map(PtpLaunch::terminateJob).orElse(Status.OK_STATUS));
  }

  private static IStatus terminateJob(ILaunch launch) {
    try {
      Optional<PtpJob> job = PtpJob.of(launch);
      if (job.isPresent()) {
        job.get().terminate();
      }
      return Status.OK_STATUS;
    } catch (CoreException e) {
      return Status.warning(
          "PTP could not cancel its job: "
              + e.getMessage()
              + "\nThe program will not run on. To free its place in a queue, cancel the job in the"
              + " scheduler.",
          e);
    }
  }

  @Override
  public void close() {
    connections().remove(copy.getName());
  }

  /** PTP keeps a configuration's connection here, under the configuration's name. */
  private static Preferences connections() {
    return InstanceScope.INSTANCE.getNode("org.eclipse.remote.core").node("remoteLaunchConfig");
  }
}
