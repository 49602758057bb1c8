package org.rankline.trace.ui;

import java.util.function.Consumer;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;

/** Tells of the ends that a job's own code does not see. */
public final class JobEnds {
  private JobEnds() {}

  /** Reports, on any thread, if the job is cancelled, even before it ran, or if it breaks. */
  public static void watch(Job job, Runnable cancelled, Consumer<String> failed) {
    job.addJobChangeListener(
        IJobChangeListener.onDone(
            event -> {
              IStatus result = event.getResult();
              if (result.matches(IStatus.CANCEL)) {
                cancelled.run();
              } else if (!result.isOK()) {
                failed.accept(result.getMessage());
              }
            }));
  }
}
