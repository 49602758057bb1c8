package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.PlatformUI;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.Pattern;
import org.rankline.bench.run.Settings;
import org.rankline.bench.ui.results.ResultFeed;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.definition.JobState;
import org.rankline.launch.definition.Repair;
import org.rankline.launch.ui.UiThread;

/** Runs a benchmark, tells the Console and the Results view how it goes, and saves its result. */
final class BenchmarkJob extends Job implements IWorkbenchListener {
  private static final String LEFT = "Its results are fetched when this workspace is next opened.";

  /** A new run, or one that is taken up again. */
  interface Run {
    Result run(Benchmark.Listener listener, Progress progress) throws IOException;
  }

  private final Settings settings;
  private final ResultStore store;
  private final Run run;
  private final BenchmarkProcess process;
  private final ResultFeed feed;
  private final CompletableFuture<Void> detaching = new CompletableFuture<>();
  private volatile boolean terminating;

  BenchmarkJob(ILaunch launch, Settings settings, ResultStore store, Run run) {
    super(settings.pattern().title() + " on " + settings.ranks() + " ranks");
    this.settings = settings;
    this.store = store;
    this.run = run;
    process = new BenchmarkProcess(launch, getName(), this::terminate, this::detach);
    feed = new ResultFeed(this::terminate);
  }

  void start(String message) {
    PlatformUI.getWorkbench().addWorkbenchListener(this);
    feed.open(message);
    schedule();
  }

  /** Not Job.cancel: a job that is cancelled before it starts would never end its process. */
  private void terminate() {
    terminating |= !detaching.isDone();
  }

  private void detach() {
    if (!terminating) {
      detaching.complete(null);
    }
  }

  @Override
  public boolean preShutdown(IWorkbench workbench, boolean forced) {
    return true;
  }

  /** Comes before the platform terminates every launch and cancels every job. */
  @Override
  public void postShutdown(IWorkbench workbench) {
    detach();
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    int exit = 1;
    try {
      monitor.beginTask(
          getName(),
          settings.pattern() == Pattern.PAIR_SCAN
              ? IProgressMonitor.UNKNOWN
              : settings.sizes().all().size());
      Follower follower = new Follower(monitor);
      Result result = run.run(follower, follower);
      RunInfo.Status status = result.run().orElseThrow().status();
      if (status == RunInfo.Status.RUNNING) {
        process.print("The job goes on. " + LEFT + "\n");
        follower.place = "disconnected";
      }
      result.notes().forEach(note -> process.print(note + "\n"));
      if (follower.saved == null) {
        feed.finish(result, follower.place);
      } else {
        feed.finish(result, follower.saved);
      }
      exit = status == RunInfo.Status.FINISHED ? 0 : 1;
    } catch (IOException | CancellationException e) {
      String cause = e instanceof IOException ? Failures.describe(e) + "\n" : "";
      String message = cause + "The job was not reached, and is kept. " + LEFT;
      process.print(message + "\n");
      feed.fail(message);
    } finally {
      process.ended(exit);
      if (PlatformUI.isWorkbenchRunning()) {
        PlatformUI.getWorkbench().removeWorkbenchListener(this);
      }
    }
    return Status.OK_STATUS;
  }

  /** Connects the run to the workbench. */
  private final class Follower implements Benchmark.Listener, Progress {
    private final IProgressMonitor monitor;
    private String place = "not saved";
    private String job = "The job";
    private String state = "running...";
    private Result latest;
    private Path saved;
    private volatile boolean submitted;

    Follower(IProgressMonitor monitor) {
      this.monitor = monitor;
    }

    @Override
    public void report(String phase, double fraction) {
      if (!submitted) {
        monitor.subTask(phase);
        feed.announce(phase + "...");
      }
    }

    @Override
    public boolean mayCopyJava(String question) {
      return UiThread.ask(
              shell -> Optional.of(MessageDialog.openQuestion(shell, "Copy Java", question)))
          .orElse(false);
    }

    @Override
    public void repairs(List<Repair> repairs) {
      repairs.forEach(
          repair -> process.print("Repair " + repair.name() + ": " + repair.explanation() + "\n"));
    }

    @Override
    public void submitted(org.rankline.launch.job.Job started) {
      submitted = true;
      job = ("Job " + started.id()).strip();
      detaching.thenRun(started::detach);
    }

    @Override
    public void state(JobState now, String reason) {
      String word = now.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      state = job + ": " + word + (reason.isEmpty() ? "" : " (" + reason + ")");
      tell(state);
    }

    @Override
    public void connection(boolean up) {
      process.print(up ? "The connection is back.\n" : "The connection was lost.\n");
      tell(up ? state : job + " goes on; connecting again...");
    }

    private void tell(String message) {
      process.print(message + "\n");
      monitor.subTask(message);
      if (latest == null) {
        feed.announce(getName() + "  \u00b7  " + message);
      } else {
        feed.update(latest, message);
      }
    }

    @Override
    public void output(String line) {
      process.print(line + "\n");
    }

    @Override
    public void scanned(Result soFar) {
      soFar
          .scan()
          .ifPresent(
              scan -> monitor.subTask(scan.links().size() + " of " + scan.pairs() + " links"));
      latest = soFar;
      feed.update(soFar, state);
    }

    @Override
    public void measured(Row row, Result soFar) {
      process.print(
          (latest == null ? ReportText.COLUMN_HEADINGS : "")
              + ReportText.line(row.bytes(), row.aggregate()));
      latest = soFar;
      monitor.worked(1);
      feed.update(soFar, state);
    }

    @Override
    public void save(Result result) throws IOException {
      if (result.hasRows()) {
        Path file = store.save(result);
        process.print("Saved as " + file + "\n");
        saved = file;
      }
    }

    /** Leaving gives up a launch that has not been submitted, and no other. */
    @Override
    public boolean isCancelled() {
      return detaching.isDone() ? !submitted : terminating || monitor.isCanceled();
    }
  }
}
