package org.rankline.bench.run;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo.Status;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.job.HandOver;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.JobStore;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.StoredJob;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.JavaRuntime;
import org.rankline.launch.toolchain.Toolchain;

/** One run of the kernel, from its request to its result. */
public final class Benchmark {
  private static final int MAX_RANKS_PER_CORE = 16;

  /** Follows a run. Calls come one at a time, on any thread. */
  public interface Listener extends Job.Listener {
    /** A line of the job's output that is not one of the kernel's records. */
    @Override
    void output(String line);

    /** A size is done; {@code soFar} ends with its row. */
    default void measured(Row row, Result soFar) {}

    /** A round of a pair scan is done. */
    default void scanned(Result soFar) {}

    /** Whether a small Java runtime may be copied to a target that has none. */
    default boolean mayCopyJava(String question) {
      return false;
    }

    /** The kernel is on the target. What this returns is submitted in its place. */
    default Program staged(Site site, Toolchain tools, Program program) throws IOException {
      return program;
    }

    /** The job exists. Detaching it ends the run with the status {@code RUNNING}. */
    default void submitted(Job job) {}

    /** What was changed in the definition's commands, if anything. */
    default void repairs(List<Repair> repairs) {}

    /**
     * The job has ended. Its output is deleted once this returns, so save the result here: after an
     * exception the job stays pending, and can be resumed.
     */
    default void save(Result result) throws IOException {}
  }

  private Benchmark() {}

  /**
   * Runs to the end. A run that cannot start, fails or is cancelled says so in its result, and
   * keeps its rows.
   *
   * @param notes the caller's own, kept with the job
   */
  public static Result run(
      BenchmarkRequest request,
      Map<String, String> environment,
      Prompter prompter,
      Map<String, String> notes,
      Listener listener,
      Progress progress) {
    return run(request, Optional.empty(), environment, prompter, notes, listener, progress);
  }

  /** The same, but a hand-over, if there is one, submits the job and places its ranks. */
  public static Result run(
      BenchmarkRequest request,
      Optional<HandOver> handOver,
      Map<String, String> environment,
      Prompter prompter,
      Map<String, String> notes,
      Listener listener,
      Progress progress) {
    try (Site site = Site.open(request.target(), environment, prompter, progress)) {
      Toolchain tools = Toolchain.probe(site, request.overrides(), progress);
      tools.mpiFinding().require();
      int cores = handOver.isPresent() ? 0 : coresOfAllRanks(request.target(), tools);
      RunNotes run = describe(request, tools.mpiName(), cores);
      checkRanks(run);
      if (cores > 0) {
        MemoryCheck.require(request.settings(), site, progress);
      }
      if (JavaRuntime.canCopy(tools) && listener.mayCopyJava(question(site))) {
        JavaRuntime.copy(site, tools, environment, progress);
        tools = Toolchain.probe(site, request.overrides(), progress);
      }
      tools.javaFinding().require();
      Program program =
          listener.staged(site, tools, KernelProgram.stage(request, site, tools, progress));
      progress.checkCancelled();
      if (handOver.isPresent()) {
        return new Measurement(run, listener, progress).follow(handOver.get(), site, program);
      }
      Job job = site.submit(program, run.addedTo(notes), progress);
      return new Measurement(run, listener, progress).follow(job);
    } catch (IOException | IllegalArgumentException e) {
      return new Measurement(describe(request, "", 0), listener, progress)
          .result(Status.FAILED, Failures.describe(e));
    } catch (CancellationException e) {
      return new Measurement(describe(request, "", 0), listener, progress)
          .result(Status.CANCELLED, "");
    }
  }

  /** What a stored job measures. */
  public static Settings settings(StoredJob stored) throws IOException {
    return RunNotes.of(stored.notes()).settings();
  }

  /**
   * Follows a job that was left, from its first row.
   *
   * @throws IOException if it cannot be reached; it stays pending
   */
  public static Result resume(
      StoredJob stored,
      Map<String, String> environment,
      Prompter prompter,
      Listener listener,
      Progress progress)
      throws IOException {
    RunNotes run = RunNotes.of(stored.notes());
    try (Job job = new JobStore(environment).attach(stored, prompter, progress)) {
      return new Measurement(run, listener, progress).follow(job);
    }
  }

  /** What every rank would run, with plain names for the paths that only the target can tell. */
  public static Program previewProgram(BenchmarkRequest request) {
    return KernelProgram.preview(request);
  }

  private static RunNotes describe(BenchmarkRequest request, String mpi, int cores) {
    return new RunNotes(
        request.settings(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        mpi,
        request.target().definition().name(),
        request.target().sshHost(),
        cores);
  }

  /** A plain mpirun without hosts starts every rank on the machine that was probed. */
  private static int coresOfAllRanks(Target target, Toolchain tools) {
    boolean plain = tools.demanded() != MpiKind.UNKNOWN && !target.definition().isBatch();
    return plain
            && target.placement().hosts().isEmpty()
            && target.attributes().keySet().stream()
                .noneMatch(
                    name ->
                        name.matches("(?i).*host.*") && !target.attributes().get(name).isBlank())
        ? tools.cores()
        : 0;
  }

  private static void checkRanks(RunNotes run) throws IOException {
    int most = MAX_RANKS_PER_CORE * run.cores();
    if (most > 0 && run.settings().ranks() > most) {
      throw new IOException(
          "Each rank is a JVM, and this machine takes at most "
              + most
              + " ("
              + MAX_RANKS_PER_CORE
              + " per core). Choose fewer ranks, or name more hosts.");
    }
  }

  private static String question(Site site) {
    return site.connection().name()
        + " has no Java 11 or later. Copy a small Java runtime to "
        + site.cacheFolder()
        + " there?";
  }
}
