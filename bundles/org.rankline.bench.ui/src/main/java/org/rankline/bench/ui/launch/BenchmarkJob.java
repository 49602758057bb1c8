package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunch;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.Launcher;
import org.rankline.bench.run.Settings;
import org.rankline.bench.ui.results.ResultFeed;
import org.rankline.core.Failures;
import org.rankline.core.Progress;

/** Runs a benchmark, tells the Console and the Results view how it goes, and saves its result. */
final class BenchmarkJob extends Job {
  private final Settings settings;
  private final Launcher launcher;
  private final ResultStore store;
  private final BenchmarkProcess process;
  private final ResultFeed feed;
  private volatile boolean terminating;

  BenchmarkJob(ILaunch launch, Settings settings, Launcher launcher, ResultStore store) {
    super(settings.pattern().title() + " on " + settings.ranks() + " ranks");
    this.settings = settings;
    this.launcher = launcher;
    this.store = store;
    // Not Job.cancel: a job that is cancelled before it starts would never end its process.
    Runnable terminate = () -> terminating = true;
    process = new BenchmarkProcess(launch, getName(), terminate);
    feed = new ResultFeed(terminate);
  }

  void start() {
    feed.open("Starting " + getName() + "...");
    schedule();
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    int exit = 1;
    try {
      monitor.beginTask(getName(), settings.sizes().all().size());
      Follower follower = new Follower(monitor);
      Result result = Benchmark.run(settings, launcher, follower, follower);
      result.notes().forEach(note -> process.print(note + "\n"));
      IStatus saved = save(result);
      exit = saved.isOK() && result.run().orElseThrow().status() == RunInfo.Status.FINISHED ? 0 : 1;
      return saved;
    } finally {
      process.ended(exit);
    }
  }

  private IStatus save(Result result) {
    String place = "not saved";
    try {
      if (result.hasRows()) {
        Path file = store.save(result);
        process.print("Saved as " + file + "\n");
        place = file.getFileName().toString();
      }
      return Status.OK_STATUS;
    } catch (IOException e) {
      return Status.error("The result could not be saved: " + Failures.describe(e), e);
    } finally {
      feed.finish(result, place);
    }
  }

  /** Connects the run to the workbench. */
  private final class Follower implements Benchmark.Listener, Progress {
    private final IProgressMonitor monitor;
    private boolean headed;

    Follower(IProgressMonitor monitor) {
      this.monitor = monitor;
    }

    @Override
    public void output(String line) {
      process.print(line + "\n");
    }

    @Override
    public void measured(Row row, Result soFar) {
      process.print(
          (headed ? "" : ReportText.COLUMN_HEADINGS)
              + ReportText.line(row.bytes(), row.aggregate()));
      headed = true;
      monitor.worked(1);
      feed.update(soFar);
    }

    @Override
    public boolean isCancelled() {
      return terminating || monitor.isCanceled();
    }
  }
}
