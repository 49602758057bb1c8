package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.JobStore;
import org.rankline.launch.job.Outcome;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.StoredJob;
import org.rankline.launch.job.Target;
import org.rankline.trace.formats.recording.RecordingFormat;

/** One recorded run through a resource manager, from the program to its trace. */
public final class Recording {
  private static final String TRACE_NOTE = "recording.trace";

  /** Follows a run. Calls come on the thread that runs it. */
  public interface Listener extends Job.Listener {
    /** The job exists. Detaching it ends the run with an outcome that is not final. */
    default void submitted(Job job) {}
  }

  /**
   * How a run ended.
   *
   * @param trace empty if the job goes on, or if nothing was recorded, which a warning then says
   */
  public record Result(Outcome outcome, Optional<Path> trace, List<String> warnings) {}

  private Recording() {}

  /**
   * Runs to the end. Cancelling the progress cancels the job; a job that fails or is cancelled
   * still leaves its trace.
   *
   * @param program its path on the target, and its arguments
   * @param notes the caller's own, kept with the job
   * @throws IOException if the job cannot start; or if its trace cannot be saved, and it then stays
   *     pending
   * @throws java.util.concurrent.CancellationException if cancelled before there is a job
   */
  public static Result run(
      Target target,
      List<String> program,
      RecorderOptions options,
      Path out,
      Map<String, String> environment,
      Prompter prompter,
      Map<String, String> notes,
      Listener listener,
      Progress progress)
      throws IOException {
    TraceOutput.check(out);
    try (Site site = JobPreparation.open(target, program, out, environment, prompter, progress)) {
      Program recorded = JobPreparation.recorded(site, program, options, progress);
      Map<String, String> kept = new HashMap<>(notes);
      kept.put(TRACE_NOTE, out.toAbsolutePath().toString());
      return follow(site.submit(recorded, kept, progress), out, listener, progress);
    }
  }

  /** Whether a stored job is a recording, which {@link #resume} takes. */
  public static boolean isRecording(StoredJob stored) {
    return stored.notes().containsKey(TRACE_NOTE);
  }

  /** The trace file that a stored recording was given. */
  public static Path trace(StoredJob stored) {
    return Path.of(stored.notes().get(TRACE_NOTE));
  }

  /**
   * Follows a job that was left, as {@link #run} would have; {@code out} is usually its {@link
   * #trace}.
   */
  public static Result resume(
      StoredJob stored,
      Path out,
      Map<String, String> environment,
      Prompter prompter,
      Listener listener,
      Progress progress)
      throws IOException {
    TraceOutput.check(out);
    try (Job job = new JobStore(environment).attach(stored, prompter, progress)) {
      return follow(job, out, listener, progress);
    }
  }

  /**
   * Saves the trace of another kind of job, such as a benchmark, beside its result file and under a
   * name that is free. After an exception, keep the job.
   *
   * @return empty if the job was not recorded
   */
  public static Optional<Path> collectBeside(Job job, Path result, Consumer<String> warnings)
      throws IOException {
    if (!job.hasTrace(Progress.NONE)) {
      return Optional.empty();
    }
    String name =
        result.getFileName().toString().replaceFirst("\\.json$", "") + RecordingFormat.EXTENSION;
    Path trace = RemoteTrace.free(result.toAbsolutePath().getParent(), name);
    try {
      Recorder.collect(job, trace, Progress.NONE).forEach(warnings);
    } catch (NothingRecordedException e) {
      warnings.accept(e.getMessage());
      return Optional.empty();
    }
    job.traceFetched();
    return Optional.of(trace);
  }

  private static Result follow(Job job, Path out, Listener listener, Progress progress)
      throws IOException {
    listener.submitted(job);
    Outcome outcome = job.follow(listener, progress);
    if (!outcome.isFinal()) {
      return new Result(outcome, Optional.empty(), List.of());
    }
    // The trace of a job that was cancelled because it hung is the one that is wanted most.
    Result result;
    try {
      result =
          new Result(
              outcome, Optional.of(out), Recorder.collect(job, out, progress.uncancellable()));
      job.traceFetched();
    } catch (NothingRecordedException e) {
      result = new Result(outcome, Optional.empty(), List.of(e.getMessage()));
    } catch (IOException e) {
      throw new IOException(
          Failures.describe(e)
              + "\nThe records are kept: attach to job "
              + job.id()
              + " to try again.",
          e);
    }
    job.forget();
    return result;
  }
}
