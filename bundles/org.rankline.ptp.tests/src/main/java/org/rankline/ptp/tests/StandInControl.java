package org.rankline.ptp.tests;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;

/** PTP's {@code IJobControl}, for Slurm. */
public final class StandInControl {
  /** PTP's {@code IJobStatus}. A job that failed or was cancelled is COMPLETED too. */
  public record JobStatus(String getState) {}

  private final String connection;
  private final Set<String> ended = ConcurrentHashMap.newKeySet();
  private volatile boolean stopped;

  StandInControl(String connection) {
    this.connection = connection;
  }

  /** As when PTP's connection is closed. */
  void stop() {
    stopped = true;
  }

  void ended(String jobId) {
    ended.add(jobId);
  }

  /** Knows one of PTP's operations. */
  public void control(String jobId, String operation, IProgressMonitor monitor)
      throws CoreException {
    requireStarted();
    if (!operation.equals("TERMINATE")) {
      throw new CoreException(Status.error("no such command: " + operation));
    }
    if (!ended.contains(jobId)) {
      StandInDelegate.run(connection, "scancel " + jobId);
    }
  }

  /** The state that was seen last. */
  public JobStatus getJobStatus(String jobId, IProgressMonitor monitor) throws CoreException {
    requireStarted();
    return new JobStatus(ended.contains(jobId) ? "COMPLETED" : "SUBMITTED");
  }

  private void requireStarted() throws CoreException {
    if (stopped) {
      throw new CoreException(Status.error("the controller is not started"));
    }
  }
}
