package org.rankline.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.BenchmarkRequest;
import org.rankline.bench.run.Pattern;
import org.rankline.bench.run.Settings;
import org.rankline.bench.run.Sizes;
import org.rankline.cli.launch.JobNotes;
import org.rankline.cli.launch.TargetOptions;
import org.rankline.cli.launch.TerminalPrompter;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.launch.job.Job;
import org.rankline.launch.toolchain.ToolOverrides;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rankline bench}. */
@Command(
    customSynopsis = "rankline bench -n RANKS -o OUT.json [OPTION...]",
    description = "Measures bandwidth, prints the report and writes a result file.",
    footer = {
      "  # Ping-pong on this machine",
      "  rankline bench -n 2 -o today.json",
      "  # Streaming between two nodes of a Slurm cluster",
      "  rankline bench -n 2 -o today.json --pattern stream --target slurm --hosts 2",
      "  # Find the slow link or node among 16",
      "  rankline bench -n 16 -o scan.json --pattern pair-scan --target slurm"
    })
public final class BenchCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-n", "--ranks"},
      required = true,
      paramLabel = "RANKS",
      description = "The number of ranks, which must fit the pattern.")
  @SuppressWarnings("NullAway.Init")
  private Integer ranks;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.json",
      description = "The result file.")
  @SuppressWarnings("NullAway.Init")
  private Path file;

  @Option(
      names = "--pattern",
      paramLabel = "NAME",
      description =
          "What the ranks do: pingpong, stream, bidirectional, pairs, ring, bisection, broadcast, allreduce, alltoall or pair-scan (default: ${DEFAULT-VALUE}).")
  private String pattern = Settings.DEFAULT.pattern().id();

  @Option(
      names = "--sizes",
      paramLabel = "MIN:MAX",
      description =
          "Message sizes in bytes, which double from the least to the most (default: ${DEFAULT-VALUE}).")
  private String sizes = Settings.DEFAULT.sizes().toString();

  @Option(
      names = "--cases",
      paramLabel = "N",
      description = "Timings of each size (default: ${DEFAULT-VALUE}).")
  private int cases = Settings.DEFAULT.cases();

  @Option(
      names = "--iterations",
      paramLabel = "N|auto",
      description = "Exchanges in one timing; auto, the default, scales them to the size.")
  private String iterations = "auto";

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "How Java reaches MPI: bindings (the default, where they are found) or native.")
  private @Nullable String transport;

  @Mixin private ScanOptions scanOptions;

  @Mixin private TargetOptions where;

  @Option(
      names = "--copy-java",
      description = "Copy a small Java runtime to a target that has none, without asking.")
  private boolean copyJava;

  @Option(names = "--detach", description = "Submit and leave; rankline jobs fetches the result.")
  private boolean detach;

  public BenchCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    BenchmarkRequest request = request();
    scanOptions.check(request.settings().pattern() == Pattern.PAIR_SCAN);
    scanOptions.checkWaits(detach);
    Log log = new Log();
    Map<String, String> notes = Map.of(JobNotes.OUTPUT, file.toAbsolutePath().toString());
    try (Interruption interruption = new Interruption(terminal)) {
      return log.conclude(
          Benchmark.run(
              request,
              terminal.environment(),
              new TerminalPrompter(terminal),
              notes,
              log,
              interruption));
    }
  }

  private BenchmarkRequest request() throws IOException {
    try {
      Settings settings =
          new Settings(
              Pattern.named(pattern),
              ranks,
              Sizes.parse(sizes),
              Settings.parseIterations(iterations),
              cases);
      ToolOverrides overrides = where.overrides();
      return new BenchmarkRequest(
          settings,
          where.target(ranks, terminal.environment()),
          transport == null ? "" : transport,
          overrides.java(),
          overrides.mpiJar(),
          overrides.mpicc());
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  /** Adds what the flags of a new run decide. */
  private final class Log extends BenchLog {
    Log() throws IOException {
      super(terminal, file, scanOptions);
    }

    @Override
    public boolean mayCopyJava(String question) {
      boolean agreed =
          copyJava
              || new TerminalPrompter(terminal)
                  .ask(question + " [y/N]", false)
                  .filter(answer -> answer.strip().matches("(?i)y|yes"))
                  .isPresent();
      if (agreed) {
        output("copying a Java runtime");
      }
      return agreed;
    }

    @Override
    public void submitted(Job job) {
      super.submitted(job);
      if (detach) {
        job.detach();
      }
    }
  }
}
