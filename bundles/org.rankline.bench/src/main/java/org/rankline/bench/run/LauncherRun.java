package org.rankline.bench.run;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.RunInfo.Status;
import org.rankline.core.Failures;
import org.rankline.core.Progress;

/** One run of the kernel, from its settings to its result. */
final class LauncherRun {
  private final Settings settings;
  private final Launcher launcher;
  private final Benchmark.Listener listener;
  private final Progress progress;
  private final KernelOutput kernel;
  private final List<Long> sizes;
  private final List<Row> rows = new ArrayList<>();
  private final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);

  private LauncherRun(
      Settings settings, Launcher launcher, Benchmark.Listener listener, Progress progress) {
    this.settings = settings;
    this.launcher = launcher;
    this.listener = listener;
    this.progress = progress;
    sizes = settings.sizes().all();
    kernel = new KernelOutput(settings.ranks(), settings.cases(), this::add);
  }

  /**
   * Runs to the end. A run that fails or is cancelled says so in its result, and keeps its rows.
   */
  public static Result run(
      Settings settings, Launcher launcher, Benchmark.Listener listener, Progress progress) {
    return new LauncherRun(settings, launcher, listener, progress).run();
  }

  private Result run() {
    int exit;
    try {
      exit = launcher.run(settings.ranks(), arguments(), this::take, progress);
    } catch (IOException e) {
      return result(Status.FAILED, Failures.describe(e));
    }
    boolean complete = rows.size() == sizes.size();
    if (progress.isCancelled()) {
      return result(complete ? Status.FINISHED : Status.CANCELLED, "");
    }
    if (!kernel.error().isEmpty()) {
      return result(Status.FAILED, kernel.error());
    }
    if (exit != 0 || !complete) {
      return result(
          Status.FAILED,
          "The job ended with status "
              + exit
              + " and gave "
              + rows.size()
              + " of "
              + sizes.size()
              + " sizes; see its output.");
    }
    return result(Status.FINISHED, "");
  }

  private List<String> arguments() {
    return List.of(
        "ranks=" + settings.ranks(),
        "pattern=" + settings.pattern().id(),
        "sizes=" + sizes.stream().map(String::valueOf).collect(Collectors.joining(",")),
        "cases=" + settings.cases(),
        "iterations=" + settings.iterations());
  }

  private void take(String line) {
    if (!kernel.accept(line)) {
      listener.output(line);
    }
  }

  private void add(Row row) {
    rows.add(row);
    progress.report("Measuring", (double) rows.size() / sizes.size());
    listener.measured(row, result(Status.RUNNING, ""));
  }

  private Result result(Status status, String failure) {
    Report report =
        new Report(
            settings.pattern().title(),
            settings.ranks(),
            settings.iterations(),
            settings.cases(),
            rows);
    RunInfo info =
        new RunInfo(
            start.toString(),
            status,
            failure,
            settings.pattern().id(),
            settings.sizes().toString(),
            kernel.transport(),
            launcher.mpi(),
            kernel.java(),
            kernel.hosts(),
            launcher.warnings(settings.ranks()),
            RunInfo.Origin.UNKNOWN);
    return new Result(List.of(report), Optional.of(info));
  }
}
