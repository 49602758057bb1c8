package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.core.UserFolders;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.ToolOverrides;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.trace.formats.recording.RecordingSummary;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.symbols.Machine;

/**
 * The steps before and after a command of the user's own, such as an mpirun line. The shell
 * launcher runs the command between them, since Java would change what it inherits.
 */
public final class CommandRecording {
  /**
   * What came of a command.
   *
   * @param recorded whether there is a trace; if not, a warning says why
   */
  public record Result(boolean recorded, List<String> warnings) {}

  private CommandRecording() {}

  /** Builds the recorder and makes a folder for the ranks' files. */
  public static CommandPlan prepare(
      List<String> command,
      RecorderOptions options,
      Path out,
      Map<String, String> environment,
      Progress progress)
      throws IOException {
    TraceOutput.check(out);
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
            "");
    try (Site site =
        Site.open(here, environment, (question, secret) -> Optional.empty(), progress)) {
      ProgramMpi program = new ProgramMpi(site, command, progress);
      List<String> used = new ArrayList<>(command);
      used.addAll(program.executables().values());
      used.add("/dev/stdin");
      TraceOutput.checkNotAmong(out, used, Path.of(""));
      Launcher launcher =
          new Launcher(
              command,
              program.executables().keySet(),
              program.library().map(ProgramMpi.Library::position).orElse(command.size()));
      ProgramMpi.Tools needed = program.tools(launcher.command(), options.mpicc(), progress);
      Toolchain tools = Toolchain.probe(site, new ToolOverrides("", "", needed.mpicc()), progress);
      tools.compilerFinding().require();
      if (program.library().isEmpty()) {
        requireSameKind(needed.launcher(), tools);
      }
      SortedMap<String, String> lists =
          Recorder.prepare(site, tools, progress).variables(program.isSanitized());
      progress.checkCancelled();
      CommandPlan plan = new CommandPlan(command, ranksFolder(out, environment));
      lists.forEach((name, value) -> plan.appendToVariable(name, ':', value));
      List<String> names = new ArrayList<>(lists.keySet());
      names.add(Recorder.FOLDER);
      options.limit().ifPresent(limit -> plan.setVariable(DiskLimit.VARIABLE, "" + limit.bytes()));
      if (options.limit().isPresent() || environment.containsKey(DiskLimit.VARIABLE)) {
        names.add(DiskLimit.VARIABLE);
      }
      if (!options.samples()) {
        plan.setVariable(Recorder.SAMPLES, "0");
      }
      if (!options.samples() || environment.containsKey(Recorder.SAMPLES)) {
        names.add(Recorder.SAMPLES);
      }
      launcher.pass(plan, lists, names, needed.launcher() == MpiKind.OPEN_MPI, environment);
      return plan;
    }
  }

  private static void requireSameKind(MpiKind launcher, Toolchain tools) throws IOException {
    if (launcher != MpiKind.UNKNOWN && tools.mpi() != MpiKind.UNKNOWN && launcher != tools.mpi()) {
      throw new IOException(
          String.join(" ", tools.compiler().orElseThrow().words())
              + " belongs to "
              + tools.mpiName()
              + ", but the command starts another MPI. Name that one's C compiler with --mpicc.");
    }
  }

  /** Until they are saved the ranks' files are the only copy, so they stay out of the cache. */
  private static Path ranksFolder(Path out, Map<String, String> environment) throws IOException {
    String chosen = environment.getOrDefault(Recorder.FOLDER, "");
    if (!chosen.isEmpty()) {
      return newFolderIn(Path.of(chosen), "run-");
    }
    try {
      return newFolderIn(UserFolders.state(environment).resolve("recordings"), "run-");
    } catch (IOException homeIsReadOnly) {
      return newFolderIn(TraceOutput.roomNear(out), "rankline-run-");
    }
  }

  private static Path newFolderIn(Path parent, String prefix) throws IOException {
    Path folder = parent.toAbsolutePath();
    return Files.createTempDirectory(
        Files.isDirectory(folder) ? folder : Files.createDirectories(folder), prefix);
  }

  /** Writes the trace once the command has ended. The ranks' folder stays only if that fails. */
  public static Result finish(List<String> command, Path folder, Path out, Progress progress)
      throws IOException {
    Result result;
    try {
      // The command may have written a file of that name.
      TraceOutput.check(out);
      Manifest manifest = new Manifest(Shell.join(command), true);
      result =
          new Result(true, new TraceSaver(out, manifest, here(progress), progress).take(folder));
    } catch (NothingRecordedException e) {
      result = new Result(false, List.of(e.getMessage()));
    } catch (IOException e) {
      return new Result(
          false,
          List.of(
              Failures.describe(e)
                  + "\nThe recording is kept in "
                  + folder
                  + "; it opens as it is, and rankline record --merge FOLDER -o OUT.rankline makes one file of it."));
    }
    ScratchFolder.remove(folder);
    return result;
  }

  private static Machine here(Progress progress) {
    return Machine.local(progress::checkCancelled);
  }

  /** Makes the trace of ranks' files that were left in a folder, and returns warnings. */
  public static List<String> merge(Path folder, Path out, Progress progress) throws IOException {
    TraceOutput.check(out);
    String refusal = folder + ": this is no folder with ranks' files (*.rlog)";
    if (!Files.isDirectory(folder)) {
      throw new IOException(refusal);
    } else if (AtomicFiles.isAnyOf(out, List.of(folder.resolve(RecordingFile.PACKED)))) {
      throw new IOException(out + ": this file is part of the recording; name another");
    }
    try {
      String command =
          Manifest.among(RecordingFile.inFolder(folder), unread -> {})
              .map(Manifest::command)
              .orElse("");
      Manifest manifest = new Manifest(command, !RecordingSummary.runsHere(folder));
      return new TraceSaver(out, manifest, here(progress), progress).copy(folder);
    } catch (NothingRecordedException e) {
      throw new IOException(refusal, e);
    }
  }
}
