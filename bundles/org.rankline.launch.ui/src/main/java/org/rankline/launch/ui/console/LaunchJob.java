package org.rankline.launch.ui.console;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.PlatformUI;
import org.rankline.core.Progress;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.Repair;

/** Follows a launch's job in the Console. Terminate cancels it; closing the IDE lets it go on. */
public abstract class LaunchJob extends Job implements IWorkbenchListener {
  private final ILaunch launch;
  private final boolean quiet;
  private final CompletableFuture<Void> detaching = new CompletableFuture<>();

  @SuppressWarnings("NullAway.Init")
  private JobProcess process;

  private volatile boolean terminating;
  private volatile boolean submitted;
  private String title = "The job";

  /** A quiet job's output does not bring the Console to the front. */
  protected LaunchJob(String name, ILaunch launch, boolean quiet) {
    super(name);
    this.launch = launch;
    this.quiet = quiet;
  }

  /** Does the work, and gives the exit status. */
  protected abstract int follow(IProgressMonitor monitor);

  /** Gives the launch its process, and schedules the work. */
  public final void start() {
    process = new JobProcess(launch, getName(), quiet, this::terminate, this::detach);
    PlatformUI.getWorkbench().addWorkbenchListener(this);
    schedule();
  }

  /** Not Job.cancel: a job that is cancelled before it starts would never end its process. */
  protected final void terminate() {
    terminating |= !detaching.isDone();
  }

  private void detach() {
    if (!terminating) {
      detaching.complete(null);
    }
  }

  /** Writes to the Console. */
  protected final void print(String text) {
    process.print(text);
  }

  /** Tells the Console what was changed in the definition's commands. */
  protected final void printRepairs(List<Repair> repairs) {
    repairs.forEach(
        repair -> print("Repair " + repair.name() + ": " + repair.explanation() + "\n"));
  }

  /** From now on, leaving detaches this job. */
  protected final void adopt(org.rankline.launch.job.Job job) {
    submitted = true;
    title = ("Job " + job.id()).strip();
    detaching.thenRun(job::detach);
  }

  protected final boolean isSubmitted() {
    return submitted;
  }

  @Override
  public final boolean preShutdown(IWorkbench workbench, boolean forced) {
    return true;
  }

  /** Comes before the platform terminates every launch and cancels every job. */
  @Override
  public final void postShutdown(IWorkbench workbench) {
    detach();
  }

  @Override
  protected final IStatus run(IProgressMonitor monitor) {
    int exit = 1;
    try {
      exit = follow(monitor);
    } finally {
      process.ended(exit);
      if (PlatformUI.isWorkbenchRunning()) {
        PlatformUI.getWorkbench().removeWorkbenchListener(this);
      }
    }
    return Status.OK_STATUS;
  }

  /** What the listeners of all launch types have in common. */
  protected abstract class Follower implements Progress {
    protected final IProgressMonitor monitor;
    private String state = "running...";

    protected Follower(IProgressMonitor monitor) {
      this.monitor = monitor;
    }

    @Override
    public void report(String phase, double fraction) {
      monitor.subTask(phase);
    }

    /** Leaving gives up a launch that has not been submitted, and no other. */
    @Override
    public final boolean isCancelled() {
      return detaching.isDone() ? !submitted : terminating || monitor.isCanceled();
    }

    /** Prints a line. */
    public final void output(String line) {
      print(line + "\n");
    }

    /** Takes the job's new state. */
    public final void state(JobState now, String reason) {
      String word = now.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      state = title + ": " + word + (reason.isEmpty() ? "" : " (" + reason + ")");
      tell(state);
    }

    /** Takes the loss or the return of the connection. */
    public final void connection(boolean up) {
      output(up ? "The connection is back." : "The connection was lost.");
      tell(up ? state : title + " goes on; connecting again...");
    }

    /** Such as {@code Job 17: queued (Priority)}. */
    protected final String lastState() {
      return state;
    }

    /** Says how the job is doing. */
    protected void tell(String message) {
      output(message);
      monitor.subTask(message);
    }
  }
}
