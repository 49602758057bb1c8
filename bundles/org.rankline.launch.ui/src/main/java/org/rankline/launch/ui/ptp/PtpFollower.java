package org.rankline.launch.ui.ptp;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.rankline.core.Progress;
import org.rankline.launch.connection.ConnectionLostException;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;

/** Follows a job that PTP runs. PTP's exit value says nothing, so the ranks' files decide. */
final class PtpFollower {
  private static final long TICK_MILLIS = 100;
  private static final long SHORTEST_PAUSE_MILLIS = 300;
  private static final long LONGEST_PAUSE_MILLIS = 15_000;
  private static final long SUBMISSION_SECONDS = 10;

  private final PtpLaunch launch;
  private final RankFiles files;
  private final Job.Listener listener;
  private boolean connected = true;
  private boolean running;

  PtpFollower(PtpLaunch launch, RankFiles files, Job.Listener listener) {
    this.launch = launch;
    this.files = files;
    this.listener = listener;
  }

  Outcome follow(Progress progress) throws IOException, CoreException {
    listener.state(JobState.QUEUED, "handed to PTP");
    long pause = SHORTEST_PAUSE_MILLIS;
    while (true) {
      // Asked first, so that the files are read once more after the end.
      boolean over = isOver();
      boolean news = poll();
      if (files.haveAllEnded() || over && connected) {
        return ended();
      }
      if (progress.isCancelled()) {
        return cancel();
      }
      pause = news ? SHORTEST_PAUSE_MILLIS : Math.min(pause * 3 / 2, LONGEST_PAUSE_MILLIS);
      for (long waited = 0; waited < pause && !progress.isCancelled(); waited += TICK_MILLIS) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
      }
    }
  }

  private boolean isOver() throws IOException, CoreException {
    try {
      return launch.isOver();
    } catch (CoreException e) {
      // With Open MPI, a program that fails also fails the launch. Its ranks know more.
      poll();
      if (!files.haveStarted()) {
        throw e;
      }
      return true;
    }
  }

  private boolean poll() throws IOException {
    boolean news = false;
    boolean wasConnected = connected;
    try {
      news = files.read(listener::output);
      connected = true;
    } catch (ConnectionLostException e) {
      connected = false;
    }
    if (connected != wasConnected) {
      listener.connection(connected);
    }
    if (!running && files.haveStarted()) {
      running = true;
      listener.state(JobState.RUNNING, "");
    }
    return news;
  }

  private Outcome ended() {
    if (!files.haveStarted()) {
      return new Outcome(
          JobState.FAILED,
          -1,
          "PTP's job ended without starting the program. See its console, and " + files.folder());
    }
    files.remove();
    int status = files.exitStatus();
    if (status == 0 && files.haveAllEnded()) {
      return new Outcome(JobState.COMPLETED, 0, "");
    }
    return status == 0
        ? new Outcome(JobState.FAILED, -1, "PTP's job was ended before the program was done.")
        : new Outcome(JobState.FAILED, status, "The program ended with status " + status + ".");
  }

  private Outcome cancel() {
    CompletableFuture<IStatus> terminated = launch.terminate();
    // This stops the ranks, which a launch that blocks is waiting for.
    files.remove();
    IStatus late = Status.info("PTP is still submitting. Its job is cancelled as soon as it has.");
    IStatus status =
        terminated.copy().completeOnTimeout(late, SUBMISSION_SECONDS, TimeUnit.SECONDS).join();
    if (!status.isOK()) {
      listener.output(status.getMessage());
    }
    if (status == late) {
      terminated.thenAccept(PtpFollower::logFailure);
    }
    return new Outcome(JobState.CANCELLED, -1, "");
  }

  private static void logFailure(IStatus status) {
    if (!status.isOK()) {
      ILog.of(PtpFollower.class).log(status);
    }
  }
}
