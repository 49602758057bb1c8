package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.MpiKind;
import org.rankline.launch.definition.Placement;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.launch.toolchain.Wishes;

/** Records a command of the user's own, such as an mpirun line, on this process's terminal. */
public final class CommandRecording {
  private static final long GRACE_MILLIS = 1500;
  private static final long PATIENCE_SECONDS = 10;

  /**
   * How the command ended.
   *
   * @param recorded whether there is a trace; if not, a warning says why
   */
  public record Result(int exitStatus, boolean recorded, List<String> warnings) {}

  private CommandRecording() {}

  /**
   * Runs the command to its end and writes its trace. Cancelling the progress terminates the
   * command, and the trace is still written.
   *
   * @param mpicc empty for the one that belongs to the command's launcher
   */
  public static Result run(
      List<String> command,
      String mpicc,
      Path out,
      Map<String, String> environment,
      Progress progress)
      throws IOException {
    Recorder.checkWritable(out);
    // Only the site's shell is used. Slurm's definition is one that takes any MPI.
    Target here =
        new Target(
            new Definitions(environment).get("slurm"),
            Map.of(),
            new Placement(1, "", 0),
            "",
            "",
            List.of(),
            Map.of(),
            Path.of("").toAbsolutePath().toString());
    Path folder;
    ProcessBuilder builder;
    try (Site site =
        Site.open(here, environment, (question, secret) -> Optional.empty(), progress)) {
      if (site.run("command -v -- " + Shell.quote(command.get(0)), progress).status() != 0) {
        throw new IOException(command.get(0) + ": command not found");
      }
      Launcher launcher = new Launcher(command, site, progress);
      Toolchain tools =
          Toolchain.probe(
              site, new Wishes("", "", mpicc.isBlank() ? launcher.compiler() : mpicc), progress);
      tools.compilerFinding().require();
      if (launcher.kind() != MpiKind.UNKNOWN
          && tools.mpi() != MpiKind.UNKNOWN
          && launcher.kind() != tools.mpi()) {
        throw new IOException(
            String.join(" ", tools.compiler().orElseThrow().words())
                + " belongs to "
                + tools.mpiName()
                + ", but the command starts another MPI. Name that one's C compiler with --mpicc.");
      }
      Recorder recorder = Recorder.prepare(site, tools, progress);
      progress.checkCancelled();
      String chosen = environment.getOrDefault(Recorder.FOLDER, "");
      Path parent =
          Path.of(chosen.isEmpty() ? site.cacheFolder() + "/recordings" : chosen).toAbsolutePath();
      folder = Files.createTempDirectory(Files.createDirectories(parent), "run-");
      builder = launcher.recording(recorder.loading(), folder, environment);
    }
    int status;
    try {
      status = await(builder.inheritIO().start(), progress);
    } catch (IOException e) {
      Recorder.remove(folder);
      throw e;
    }
    Result result;
    try {
      result = new Result(status, true, Merger.merge(folder, out, progress.uncancellable()));
    } catch (NothingRecordedException e) {
      result = new Result(status, false, List.of(e.getMessage()));
    } catch (IOException e) {
      return new Result(
          status,
          false,
          List.of(
              Failures.describe(e)
                  + "\nThe ranks' records are kept in "
                  + folder
                  + "; rankline record --merge FOLDER -o OUT.clog2 makes their trace."));
    }
    Recorder.remove(folder);
    return result;
  }

  /** Makes the trace of ranks' files that were left in a folder, and returns warnings. */
  public static List<String> merge(Path folder, Path out, Progress progress) throws IOException {
    try {
      return Merger.merge(folder, out, progress);
    } catch (NothingRecordedException e) {
      throw new IOException(folder + ": this is no folder with ranks' files (*.rlog)", e);
    }
  }

  private static int await(Process process, Progress progress) {
    try {
      while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
        if (progress.isCancelled()) {
          terminate(process);
        }
      }
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    return process.exitValue();
  }

  private static void terminate(Process process) throws InterruptedException {
    List<ProcessHandle> family = process.descendants().toList();
    // Ctrl+C has reached the launcher too, and a second signal would cut its clean-up short.
    if (!process.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
      process.destroy();
      if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly().waitFor();
      }
    }
    // A script that is terminated leaves its launcher running.
    family.forEach(ProcessHandle::destroy);
  }
}
