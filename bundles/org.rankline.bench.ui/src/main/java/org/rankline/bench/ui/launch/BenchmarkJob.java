package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.jface.dialogs.MessageDialog;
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
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.launch.ui.RunRecorder;
import org.rankline.launch.ui.console.LaunchJob;
import org.rankline.launch.ui.widgets.UiThread;

/** Runs a benchmark, tells the Console and the Results view how it goes, and saves its result. */
final class BenchmarkJob extends LaunchJob {
  private static final String LEFT = "Its results are fetched when this workspace is next opened.";

  /** A new run, or one that is taken up again. */
  interface Run {
    Result run(Benchmark.Listener listener, Progress progress) throws IOException;
  }

  private final Settings settings;
  private final ResultStore store;
  private final Run run;
  private final boolean recorded;
  private final ResultFeed feed;

  BenchmarkJob(ILaunch launch, Settings settings, ResultStore store, boolean recorded, Run run) {
    super(settings.pattern().title() + " on " + settings.ranks() + " ranks", launch, true);
    this.settings = settings;
    this.store = store;
    this.recorded = recorded;
    this.run = run;
    feed = new ResultFeed(this::terminate);
  }

  void start(String message) {
    feed.open(message);
    start();
  }

  @Override
  protected int follow(IProgressMonitor monitor) {
    try {
      monitor.beginTask(
          getName(),
          settings.pattern() == Pattern.PAIR_SCAN
              ? IProgressMonitor.UNKNOWN
              : settings.sizes().all().size());
      Watcher watcher = new Watcher(monitor);
      Result result = run.run(watcher, watcher);
      RunInfo.Status status = result.run().orElseThrow().status();
      if (status == RunInfo.Status.RUNNING) {
        print("The job goes on. " + LEFT + "\n");
        watcher.place = "disconnected";
      }
      result.notes().forEach(note -> print(note + "\n"));
      if (watcher.saved == null) {
        feed.finish(result, watcher.place);
      } else {
        feed.finish(result, watcher.saved);
      }
      return status == RunInfo.Status.FINISHED ? 0 : 1;
    } catch (IOException | CancellationException e) {
      String cause = e instanceof IOException ? Failures.describe(e) + "\n" : "";
      String message = cause + "The job was not reached, and is kept. " + LEFT;
      print(message + "\n");
      feed.fail(message);
      return 1;
    }
  }

  /** Connects the run to the workbench. */
  private final class Watcher extends Follower implements Benchmark.Listener {
    private String place = "not saved";
    private Job job;

    private Result latest;
    private Path saved;

    Watcher(IProgressMonitor monitor) {
      super(monitor);
    }

    @Override
    public void report(String phase, double fraction) {
      if (!isSubmitted()) {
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
      printRepairs(repairs);
    }

    @Override
    public Program staged(Site site, Toolchain tools, Program program) throws IOException {
      return recorded ? RunRecorder.installed().wrap(site, tools, program, this) : program;
    }

    @Override
    public void submitted(Job started) {
      job = started;
      adopt(started);
    }

    @Override
    protected void tell(String message) {
      super.tell(message);
      if (latest == null) {
        feed.announce(getName() + "  \u00b7  " + message);
      } else {
        feed.update(latest, message);
      }
    }

    @Override
    public void scanned(Result soFar) {
      soFar
          .scan()
          .ifPresent(
              scan -> monitor.subTask(scan.links().size() + " of " + scan.pairs() + " links"));
      latest = soFar;
      feed.update(soFar, lastState());
    }

    @Override
    public void measured(Row row, Result soFar) {
      print(
          (latest == null ? ReportText.COLUMN_HEADINGS : "")
              + ReportText.line(row.bytes(), row.aggregate()));
      latest = soFar;
      monitor.worked(1);
      feed.update(soFar, lastState());
    }

    @Override
    public void save(Result result) throws IOException {
      if (result.hasRows()) {
        Path file = store.save(result);
        print("Saved as " + file + "\n");
        saved = file;
      }
      if (recorded && RunRecorder.isInstalled()) {
        monitor.subTask("Collecting the trace");
        // Not cancellable: a terminated run leaves its trace too.
        Path trace = store.traceFor(result, Optional.ofNullable(saved));
        RunRecorder.installed().collect(job, trace, this::output, Progress.NONE);
        if (Files.exists(trace)) {
          job.traceFetched();
        }
      }
    }
  }
}
