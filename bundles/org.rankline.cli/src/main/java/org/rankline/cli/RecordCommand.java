package org.rankline.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.rankline.core.Progress;
import org.rankline.trace.recorder.CommandRecording;
import org.rankline.trace.recorder.Recorder;
import org.rankline.trace.recorder.Recording;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code rankline record}. */
@Command(
    description = "Runs an MPI program and writes its trace.",
    customSynopsis = {
      "rankline record -o OUT.clog2 [--mpicc CMD] -- mpirun ...",
      "       rankline record -o OUT.clog2 -n RANKS [--target NAME] ... -- PROGRAM ...",
      "       rankline record -o OUT.clog2 --merge FOLDER",
      "       rankline record --include-dir"
    },
    sortOptions = false)
final class RecordCommand implements Callable<Integer> {
  private static final Set<String> OF_A_COMMAND = Set.of("--output", "--mpicc", "--debug");
  private static final Set<String> OF_A_MERGE = Set.of("--output", "--merge", "--debug");

  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.clog2",
      description = "The trace.")
  private Path file;

  @Option(
      names = {"-n", "--ranks"},
      paramLabel = "RANKS",
      description = "Start so many ranks through the target; only the program then follows --.")
  private Integer ranks;

  @Mixin private TargetOptions where;

  @Option(names = "--detach", description = "Submit and leave; rankline jobs fetches the trace.")
  private boolean detach;

  @Option(
      names = "--include-dir",
      description = "Print the folder of mpe.h, for programs that mark regions of their own.")
  private boolean includeDir;

  @Option(
      names = "--merge",
      paramLabel = "FOLDER",
      description = "Run nothing; make the trace of ranks' files that were left in this folder.")
  private Path left;

  @Parameters(
      paramLabel = "WORD",
      description = "The command, or with -n the program and its arguments.")
  private List<String> words = new ArrayList<>();

  RecordCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (includeDir) {
      terminal.out().println(Recorder.includeFolder(terminal.environment()));
      return 0;
    }
    require(file != null, "Name the trace with -o OUT.clog2.");
    if (left != null) {
      require(words.isEmpty(), "--merge runs no command.");
      allowOnly(OF_A_MERGE, " does not go with --merge.");
      CommandRecording.merge(left, file, Progress.NONE).forEach(terminal::warn);
      terminal.err().println("Wrote " + file);
      return 0;
    }
    require(!words.isEmpty(), "Give the command after --, as in: -- mpirun -n 4 ./program");
    try (Interruption interruption = new Interruption(RecordLog.PATIENCE_SECONDS)) {
      return ranks == null ? command(interruption) : job(interruption);
    } catch (CancellationException e) {
      terminal.err().println("Cancelled before the program started.");
      return 1;
    }
  }

  private int command(Progress progress) throws IOException {
    allowOnly(OF_A_COMMAND, " needs -n RANKS, and only the program after --.");
    CommandRecording.Result result =
        CommandRecording.run(words, where.wishes().mpicc(), file, terminal.environment(), progress);
    result.warnings().forEach(terminal::warn);
    if (result.recorded()) {
      terminal.err().println("Wrote " + file);
      terminal.err().flush();
    }
    return result.exitStatus();
  }

  private int job(Progress progress) throws IOException {
    require(ranks > 0, "-n must be at least 1.");
    require(
        !words.get(0).matches("(.*/)?(mpirun|mpiexec|srun)(\\.\\w+)?"),
        "With -n, only the program follows --. Leave out either -n or " + words.get(0) + ".");
    where.startHere();
    RecordLog log =
        new RecordLog(
            terminal,
            job -> {
              if (detach) {
                job.detach();
              }
            });
    return log.conclude(
        Recording.run(
            where.target(ranks, terminal.environment()),
            words,
            where.wishes().mpicc(),
            file,
            terminal.environment(),
            new TerminalPrompter(terminal),
            Map.of(JobsCommand.OUTPUT, file.toAbsolutePath().toString()),
            log,
            progress));
  }

  private void allowOnly(Set<String> names, String otherwise) {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      require(names.contains(option.longestName()), option.longestName() + otherwise);
    }
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }
}
