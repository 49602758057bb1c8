package org.rankline.cli.record;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.launch.JobNotes;
import org.rankline.cli.launch.TargetOptions;
import org.rankline.cli.launch.TerminalPrompter;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.recorder.CommandRecording;
import org.rankline.trace.recorder.DiskLimit;
import org.rankline.trace.recorder.Recorder;
import org.rankline.trace.recorder.RecorderOptions;
import org.rankline.trace.recorder.Recording;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code rankline record}. */
@Command(
    customSynopsis = {
      "rankline record -o OUT.rankline [OPTION...] -- mpirun ...",
      "       rankline record -o OUT.rankline -n RANKS [OPTION...] -- PROGRAM ...",
      "       rankline record -o OUT.rankline --merge FOLDER",
      "       rankline record --include-dir"
    },
    description = {
      "Runs an MPI program and writes its trace.",
      "The program needs no rebuild.",
      "The exit status is the program's, or 1 if it succeeded and left no trace."
    },
    footer = {
      "  # With your own launcher",
      "  rankline record -o run.rankline -- mpirun -n 4 ./program",
      "  # As a Slurm job",
      "  rankline record -o run.rankline -n 4 --target slurm -- ./program input.dat"
    })
public final class RecordCommand implements Callable<Integer> {
  private static final Set<String> OF_A_COMMAND =
      Set.of("--output", "--mpicc", "--limit", "--no-samples", "--debug");
  private static final Set<String> OF_A_MERGE = Set.of("--output", "--merge", "--debug");

  /** Set by launch.sh, which runs this before a command and again after it, with the same words. */
  private static final String PLAN_FILE = "rankline.record.plan";

  private static final String RANKS_FOLDER = "rankline.record.ranks";

  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.rankline",
      description = "The trace. A name that ends in .clog2 gets CLOG2, for MPE's tools.")
  private @Nullable Path output;

  @Option(
      names = {"-n", "--ranks"},
      paramLabel = "RANKS",
      description = "Start so many ranks through the target; only the program then follows --.")
  private @Nullable Integer ranks;

  @Option(
      names = "--limit",
      paramLabel = "SIZE",
      converter = LimitConverter.class,
      description =
          "The most disk that all ranks' files may take, such as 20M. The timeline stops there, and each call's totals go on; 0 keeps only those.")
  private @Nullable DiskLimit limit;

  @Option(
      names = "--no-samples",
      description = "Do not sample the threads. Each call still has its place in the source.")
  private boolean noSamples;

  @Mixin private TargetOptions where;

  @Option(names = "--detach", description = "Submit and leave; rankline jobs fetches the trace.")
  private boolean detach;

  @Option(
      names = "--include-dir",
      description = "Print the folder of mpe.h, rankline.f90 and rankline.py, which mark regions.")
  private boolean includeDir;

  @Option(
      names = "--merge",
      paramLabel = "FOLDER",
      description = "Run nothing; make one file of the recording that was left in this folder.")
  private @Nullable Path left;

  @Parameters(
      paramLabel = "WORD",
      description = "The command, or with -n the program and its arguments.")
  private List<String> words = new ArrayList<>();

  public RecordCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (includeDir) {
      terminal.out().println(Recorder.includeFolder(terminal.environment()));
      return 0;
    }
    Usage.require(spec, output != null, "Name the trace with -o OUT.rankline.");
    Path file = Objects.requireNonNull(output);
    if (left != null) {
      Usage.require(spec, words.isEmpty(), "--merge runs no command.");
      allowOnly(OF_A_MERGE, " does not go with --merge.");
      CommandRecording.merge(left, file, terminal.progress()).forEach(terminal::warn);
      terminal.say("Wrote " + file);
      return 0;
    }
    Usage.require(
        spec, !words.isEmpty(), "Give the command after --, as in: -- mpirun -n 4 ./program");
    if (ranks == null) {
      allowOnly(OF_A_COMMAND, " needs -n RANKS, and only the program after --.");
    }
    try (Interruption interruption =
        new Interruption(terminal.progress(), RecordLog.PATIENCE_SECONDS)) {
      if (ranks != null) {
        return job(ranks, file, interruption);
      }
      String folder = System.getProperty(RANKS_FOLDER);
      return folder == null
          ? beforeCommand(file, interruption)
          : afterCommand(folder, file, interruption);
    } catch (CancellationException e) {
      terminal.say("Cancelled before the program started.");
      return 1;
    }
  }

  private int beforeCommand(Path file, Progress progress) throws IOException {
    String plan = System.getProperty(PLAN_FILE);
    if (plan == null) {
      throw new IOException(
          "a command is recorded only through the shell script rankline, which starts it; here, use -n RANKS");
    }
    try (OutputStream out = new FileOutputStream(plan)) {
      CommandRecording.prepare(words, options(), file, terminal.environment(), progress)
          .write(spec.root().commandLine().getParseResult().originalArgs(), out);
    }
    return 0;
  }

  private int afterCommand(String folder, Path file, Progress progress) throws IOException {
    CommandRecording.Result result =
        CommandRecording.finish(words, Path.of(folder), file, progress.uncancellable());
    result.warnings().forEach(terminal::warn);
    if (result.recorded()) {
      terminal.say("Wrote " + file);
      return 0;
    }
    if (Files.isRegularFile(file)) {
      terminal.warn(file + " is not the trace of this run.");
    }
    return 1;
  }

  private int job(int count, Path file, Progress progress) throws IOException {
    Usage.require(spec, count > 0, "-n must be at least 1.");
    Usage.require(
        spec,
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
            where.target(count, terminal.environment()),
            words,
            options(),
            file,
            terminal.environment(),
            new TerminalPrompter(terminal),
            Map.of(JobNotes.OUTPUT, file.toAbsolutePath().toString()),
            log,
            progress));
  }

  private RecorderOptions options() {
    return new RecorderOptions(where.overrides().mpicc(), Optional.ofNullable(limit), !noSamples);
  }

  private static final class LimitConverter implements ITypeConverter<DiskLimit> {
    @Override
    public DiskLimit convert(String text) {
      try {
        return DiskLimit.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(Failures.describe(e));
      }
    }
  }

  private void allowOnly(Set<String> names, String otherwise) {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      Usage.require(spec, names.contains(option.longestName()), option.longestName() + otherwise);
    }
  }
}
