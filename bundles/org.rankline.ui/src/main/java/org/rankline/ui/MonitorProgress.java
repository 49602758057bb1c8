package org.rankline.ui;

import org.eclipse.core.runtime.IProgressMonitor;
import org.rankline.core.Progress;

/** Shows the progress of plain code on an Eclipse monitor, at most once for each percent. */
public class MonitorProgress implements Progress {
  private static final int STEPS = 100;

  private final IProgressMonitor monitor;
  private String shownPhase = "";
  private int done;

  /** Begins the task of this name on the monitor. */
  public MonitorProgress(IProgressMonitor monitor, String task) {
    this.monitor = monitor;
    monitor.beginTask(task, STEPS);
  }

  @Override
  public final synchronized void report(String phase, double fraction) {
    int steps = Math.max(done, (int) (fraction * STEPS));
    if (steps > done || !phase.equals(shownPhase)) {
      monitor.subTask(phase);
      monitor.worked(steps - done);
      shownPhase = phase;
      done = steps;
      advanced(phase, fraction);
    }
  }

  /** Is told, on the worker's thread, each time that the monitor is. */
  protected void advanced(String phase, double fraction) {}

  @Override
  public boolean isCancelled() {
    return monitor.isCanceled();
  }
}
