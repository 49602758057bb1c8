package org.rankline.cli.jobs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.bench.Result;
import org.rankline.bench.RunInfo;
import org.rankline.bench.run.Benchmark;
import org.rankline.cli.bench.BenchLog;
import org.rankline.cli.launch.JobNotes;
import org.rankline.cli.launch.TerminalPrompter;
import org.rankline.cli.output.TextTable;
import org.rankline.cli.record.RecordLog;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.core.Progress;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.JobStore;
import org.rankline.launch.job.StoredJob;
import org.rankline.trace.recorder.Recording;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code rankline jobs}. */
@Command(
    customSynopsis = "rankline jobs [--attach ID | --cancel ID | --forget ID] [-o OUT]",
    description = {
      "Lists the jobs that nobody follows, and attaches to or cancels one.",
      "A job goes on after --detach, and when Rankline is killed."
    },
    footer = {
      "  # What is pending",
      "  rankline jobs",
      "  # Wait for one, and fetch its result or trace",
      "  rankline jobs --attach 4711"
    })
public final class JobsCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Option(
      names = "--attach",
      paramLabel = "ID",
      description = "Follow this job and save its result.")
  private @Nullable String attach;

  @Option(
      names = "--cancel",
      paramLabel = "ID",
      description = "End this job and save its finished rows.")
  private @Nullable String cancel;

  @Option(
      names = "--forget",
      paramLabel = "ID",
      description = "Stop listing this job, whose host is gone. The job is not touched.")
  private @Nullable String forget;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "The result file or trace, if not the one that was first named.")
  private @Nullable Path file;

  public JobsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    long actions = Stream.of(attach, cancel, forget).filter(Objects::nonNull).count();
    Usage.require(spec, actions <= 1, "Give one of --attach, --cancel and --forget.");
    JobStore store = new JobStore(terminal.environment());
    List<StoredJob> pending = store.pending(terminal::warn);
    if (forget != null) {
      store.discard(find(pending, forget));
      return 0;
    }
    String id = attach == null ? cancel : attach;
    if (id == null) {
      list(pending);
      return 0;
    }
    return follow(find(pending, id));
  }

  private void list(List<StoredJob> pending) {
    if (pending.isEmpty()) {
      terminal.say("No job is pending.");
      return;
    }
    TextTable table = new TextTable("Id", "Key", "Job", "Result file");
    pending.forEach(
        job ->
            table.row(
                job.id(),
                job.key(),
                job.description(),
                job.notes().getOrDefault(JobNotes.OUTPUT, "")));
    table.print(terminal.out());
  }

  private static StoredJob find(List<StoredJob> pending, String id) throws IOException {
    List<StoredJob> found =
        pending.stream().filter(job -> job.id().equals(id) || job.key().equals(id)).toList();
    if (found.size() != 1) {
      throw new IOException(
          (found.isEmpty()
                  ? "No pending job has the id " + id + "."
                  : "Several jobs have the id " + id + ", so give the key.")
              + " rankline jobs lists them.");
    }
    return found.get(0);
  }

  private int follow(StoredJob stored) throws IOException {
    if (Recording.isRecording(stored)) {
      return followRecording(stored, file == null ? Recording.trace(stored) : file);
    }
    Usage.require(
        spec,
        file != null || stored.notes().containsKey(JobNotes.OUTPUT),
        "Name a result file with -o: the job has none.");
    Path output = file == null ? Path.of(stored.notes().get(JobNotes.OUTPUT)) : file;
    try (Interruption interruption = new Interruption(terminal)) {
      Cancellation cancellation = new Cancellation(interruption);
      BenchLog log =
          new BenchLog(terminal, output) {
            private @Nullable Job job;

            @Override
            public void submitted(Job reached) {
              super.submitted(reached);
              job = reached;
              cancellation.reached();
            }

            /** The IDE may have submitted the benchmark with the recorder. */
            @Override
            public void save(Result measured) throws IOException {
              super.save(measured);
              Recording.collectBeside(Objects.requireNonNull(job), output, terminal::warn)
                  .ifPresent(trace -> terminal.say("Wrote " + trace));
            }
          };
      Result result =
          Benchmark.resume(
              stored, terminal.environment(), new TerminalPrompter(terminal), log, cancellation);
      int status = log.conclude(result);
      return cancel != null && result.run().orElseThrow().status() == RunInfo.Status.CANCELLED
          ? 0
          : status;
    }
  }

  private int followRecording(StoredJob stored, Path output) throws IOException {
    try (Interruption interruption =
        new Interruption(terminal.progress(), RecordLog.PATIENCE_SECONDS)) {
      Cancellation cancellation = new Cancellation(interruption);
      RecordLog log = new RecordLog(terminal, job -> cancellation.reached());
      Recording.Result result =
          Recording.resume(
              stored,
              output,
              terminal.environment(),
              new TerminalPrompter(terminal),
              log,
              cancellation);
      int status = log.conclude(result);
      return cancel != null && result.outcome().state() == JobState.CANCELLED ? 0 : status;
    }
  }

  /** For {@code --cancel}, turns cancelled once the job is reached, and no sooner. */
  private final class Cancellation implements Progress {
    private final Progress interruption;
    private volatile boolean attached;

    Cancellation(Progress interruption) {
      this.interruption = interruption;
    }

    void reached() {
      attached = true;
    }

    @Override
    public void report(String phase, double fraction) {
      interruption.report(phase, fraction);
    }

    @Override
    public boolean isCancelled() {
      return attached && cancel != null || interruption.isCancelled();
    }
  }
}
