package org.rankline.trace.recorder.ui;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.debug.core.ILaunch;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.launch.ui.console.LaunchJob;
import org.rankline.trace.recorder.Recording;

/** Runs a recording with its output in the Console, and opens its trace however it ends. */
final class RecordingJob extends LaunchJob {
  private static final String LEFT = "Its trace is fetched when this workspace is next opened.\n";

  /** A new run, or one that is taken up again. */
  interface Run {
    Recording.Result run(Recording.Listener listener, Progress progress) throws IOException;
  }

  private final Run run;

  RecordingJob(String name, ILaunch launch, Run run) {
    super(name, launch, false);
    this.run = run;
  }

  @Override
  protected int follow(IProgressMonitor monitor) {
    monitor.beginTask(getName(), IProgressMonitor.UNKNOWN);
    try {
      Watcher watcher = new Watcher(monitor);
      Recording.Result result = run.run(watcher, watcher);
      Outcome outcome = result.outcome();
      if (!outcome.isFinal()) {
        print("The job goes on. " + LEFT);
      } else if (!outcome.message().isEmpty()) {
        print(outcome.message() + "\n");
      }
      result.warnings().forEach(warning -> print("Warning: " + warning + "\n"));
      result.trace().ifPresent(trace -> TraceFiles.announce(trace, line -> print(line + "\n")));
      return outcome.state() == JobState.COMPLETED && result.trace().isPresent()
          ? 0
          : Math.max(1, outcome.exitStatus());
    } catch (IOException | IllegalArgumentException e) {
      print(Failures.describe(e) + "\n" + (isSubmitted() ? LEFT : ""));
    } catch (CancellationException e) {
      print("Cancelled.\n");
    }
    return 1;
  }

  /** Connects the run to the workbench. */
  private final class Watcher extends Follower implements Recording.Listener {
    Watcher(IProgressMonitor monitor) {
      super(monitor);
    }

    @Override
    public void submitted(Job job) {
      printRepairs(job.repairs());
      adopt(job);
    }
  }
}
