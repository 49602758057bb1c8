package org.rankline.bench.run;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.RunInfo.Status;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.ScanRecords;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.HandOver;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;

/** Makes a result of a job's output and of how the job ended. */
final class Measurement implements Job.Listener {
  private final RunNotes run;
  private final Settings settings;
  private final Benchmark.Listener listener;
  private final Progress progress;
  private final KernelOutput kernel;
  private final ScanRecords scan;
  private final int sizes;
  private final List<Row> rows = new ArrayList<>();
  private RunInfo.Origin origin;
  private Optional<Instant> start = Optional.empty();

  Measurement(RunNotes run, Benchmark.Listener listener, Progress progress) {
    this.run = run;
    this.listener = listener;
    this.progress = progress;
    settings = run.settings();
    sizes = settings.sizes().all().size();
    scan = new ScanRecords(settings.cases(), this::endRound);
    kernel = new KernelOutput(settings.ranks(), settings.cases(), this::add, scan::take);
    origin = new RunInfo.Origin(run.target(), run.sshHost(), "", List.of());
  }

  /** Follows the job to its end, has the result saved, and only then forgets the job. */
  Result follow(Job job) {
    List<String> repairs =
        job.repairs().stream().map(repair -> repair.name() + ": " + repair.explanation()).toList();
    origin = new RunInfo.Origin(run.target(), run.sshHost(), job.id(), repairs);
    if (!repairs.isEmpty()) {
      listener.repairs(job.repairs());
    }
    listener.submitted(job);
    Result result;
    try {
      result = judge(job.follow(this, progress));
      if (result.run().orElseThrow().status() == Status.RUNNING) {
        return result;
      }
      listener.save(result);
    } catch (IOException e) {
      return result(
          Status.FAILED,
          Failures.describe(e)
              + " Job "
              + job.id()
              + " is kept: attach to it again for its results.");
    }
    try {
      job.forget();
    } catch (IOException e) {
      listener.output(
          "The job's folder " + job.folder() + " was not removed: " + Failures.describe(e));
    }
    return result;
  }

  /** Follows a job that another tool submits, and has the result saved. */
  Result follow(HandOver handOver, Site site, Program program) throws IOException {
    origin = new RunInfo.Origin(handOver.name(), run.sshHost(), "", List.of());
    Result result;
    try {
      Outcome outcome = handOver.run(site, program, this, progress);
      // Ranks that found each other show that the launcher fits the library.
      boolean miscounted = kernel.worldSize() > 1 && kernel.worldSize() != settings.ranks();
      result = miscounted ? result(Status.FAILED, miscount(handOver)) : judge(outcome);
    } catch (IOException e) {
      result = result(Status.FAILED, Failures.describe(e));
    }
    listener.save(result);
    return result;
  }

  private String miscount(HandOver handOver) {
    return "\""
        + handOver.name()
        + "\" started "
        + kernel.worldSize()
        + " ranks, not "
        + settings.ranks()
        + ". Give the same number of ranks there and in the benchmark.";
  }

  private Result judge(Outcome outcome) {
    boolean complete = scan.scan().map(Scan::isComplete).orElse(rows.size() == sizes);
    boolean stopped =
        outcome.state() == JobState.TIMED_OUT || outcome.state() == JobState.CANCELLED;
    if (stopped && kernel.damagedData()) {
      // The other ranks waited for the one that had found the damage.
      return result(Status.FAILED, kernel.error());
    }
    return switch (outcome.state()) {
      case UNKNOWN, QUEUED, HELD, RUNNING -> result(Status.RUNNING, "");
      case TIMED_OUT -> result(Status.TIMED_OUT, outcome.message());
      case CANCELLED ->
          complete
              ? result(Status.FINISHED, "")
              : result(Status.CANCELLED, progress.isCancelled() ? "" : outcome.message());
      case COMPLETED, FAILED -> {
        if (!kernel.error().isEmpty()) {
          yield result(Status.FAILED, kernel.error());
        }
        if (complete && outcome.state() == JobState.COMPLETED) {
          yield result(Status.FINISHED, "");
        }
        yield result(
            Status.FAILED,
            (outcome.message() + " It gave " + extent() + "; see its output.").strip());
      }
    };
  }

  @Override
  public void output(String line) {
    if (!kernel.accept(line)) {
      listener.output(line);
    }
  }

  @Override
  public void started(Instant when) {
    start = Optional.of(when.truncatedTo(ChronoUnit.SECONDS));
  }

  @Override
  public void state(JobState state, String reason) {
    if (state == JobState.RUNNING && start.isEmpty()) {
      // A hand-over tells no better time; a job of our own will.
      started(Instant.now());
    }
    listener.state(state, reason);
  }

  @Override
  public void connection(boolean up) {
    listener.connection(up);
  }

  private void add(Row row) {
    rows.add(row);
    progress.report("Measuring", (double) rows.size() / sizes);
    listener.measured(row, result(Status.RUNNING, ""));
  }

  private void endRound() {
    Result soFar = result(Status.RUNNING, "");
    Scan links = soFar.scan().orElseThrow();
    progress.report("Scanning", (double) links.links().size() / links.pairs());
    listener.scanned(soFar);
  }

  private String extent() {
    if (settings.pattern() != Pattern.PAIR_SCAN) {
      return rows.size() + " of " + sizes + " sizes";
    }
    return scan.scan()
        .map(some -> some.links().size() + " of " + some.pairs() + " links")
        .orElse("no link");
  }

  Result result(Status status, String failure) {
    List<Integer> iterations =
        rows.stream().map(row -> settings.iterationsAt(row.bytes())).toList();
    // The header has room for one count. Like the footer, it speaks of the last row.
    long lastSize = rows.isEmpty() ? settings.sizes().min() : rows.get(rows.size() - 1).bytes();
    Report report =
        new Report(
            settings.pattern().title(),
            settings.ranks(),
            settings.iterationsAt(lastSize),
            settings.cases(),
            rows,
            kernel.barrierAfterEachCall());
    RunInfo info =
        new RunInfo(
            start.map(Instant::toString).orElse(run.date()),
            status,
            failure,
            settings.pattern().id(),
            settings.sizes().toString(),
            kernel.transport(),
            run.mpi(),
            kernel.java(),
            kernel.hosts(),
            // A scan always asks for several hosts.
            Warnings.of(
                settings.pattern() == Pattern.PAIR_SCAN ? 0 : run.cores(),
                kernel.hosts(),
                kernel.cores(),
                rows),
            origin,
            kernel.cores(),
            iterations,
            status == Status.FAILED && kernel.damagedData());
    List<Report> reports = settings.pattern() == Pattern.PAIR_SCAN ? List.of() : List.of(report);
    return new Result(reports, Optional.of(info), scan.scan());
  }
}
