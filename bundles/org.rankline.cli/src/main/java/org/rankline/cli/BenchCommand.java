package org.rankline.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.ResultFile;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.Launcher;
import org.rankline.bench.run.LocalLauncher;
import org.rankline.bench.run.Pattern;
import org.rankline.bench.run.Settings;
import org.rankline.bench.run.Sizes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rankline bench}. */
@Command(
    description = "Measures MPI bandwidth, prints the report and writes a result file.",
    sortOptions = false,
    showDefaultValues = true)
final class BenchCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-n", "--ranks"},
      required = true,
      paramLabel = "RANKS",
      description = "An even number of ranks.")
  private Integer ranks;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.json",
      description = "The result file.")
  private Path file;

  @Option(names = "--pattern", paramLabel = "NAME", description = "What the ranks do.")
  private String pattern = Settings.DEFAULT.pattern().id();

  @Option(names = "--sizes", paramLabel = "MIN:MAX", description = "Message sizes, which double.")
  private String sizes = Settings.DEFAULT.sizes().toString();

  @Option(names = "--cases", paramLabel = "N", description = "Timings of each size.")
  private int cases = Settings.DEFAULT.cases();

  @Option(names = "--iterations", paramLabel = "N", description = "Exchanges in one timing.")
  private int iterations = Settings.DEFAULT.iterations();

  @Option(names = "--transport", paramLabel = "NAME", description = "How Java reaches MPI.")
  private String transport = "bindings";

  @Option(
      names = "--java",
      paramLabel = "PATH",
      description = "The java program of the ranks, if not Rankline's own.")
  private String java;

  @Option(
      names = "--mpi-jar",
      paramLabel = "PATH",
      description = "Open MPI's Java bindings, if they are not found.")
  private String mpiJar;

  BenchCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = settings();
    checkWritable();
    Launcher launcher =
        LocalLauncher.find(
            terminal.environment(), java == null ? "" : java, mpiJar == null ? "" : mpiJar);
    try (Interruption interruption = new Interruption()) {
      Result result =
          Benchmark.run(settings, launcher, new Log(settings.sizes().all().size()), interruption);
      RunInfo run = result.run().orElseThrow();
      if (result.hasRows()) {
        run.warnings().forEach(terminal::warn);
        terminal.out().print(ReportText.of(result.reports()));
        terminal.out().flush();
        ResultFile.write(file, result);
      }
      if (run.status() == RunInfo.Status.FINISHED) {
        return 0;
      }
      say(
          "rankline: "
              + result.notes().get(0)
              + (result.hasRows() ? " The finished rows are in " + file + "." : ""));
      return 1;
    }
  }

  private Settings settings() {
    if (!transport.equalsIgnoreCase("bindings")) {
      throw new ParameterException(
          spec.commandLine(),
          "There is no transport \"" + transport + "\". Choose from: bindings.");
    }
    try {
      return new Settings(Pattern.named(pattern), ranks, Sizes.parse(sizes), iterations, cases);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  /** A mistyped path should not cost a run. */
  private void checkWritable() throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    Path folder = file.toAbsolutePath().getParent();
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException(file + ": its folder does not exist or may not be written to");
    }
  }

  private void say(String line) {
    terminal.err().println(line);
    terminal.err().flush();
  }

  /** Shows the job's own output, and how far it has got. */
  private final class Log implements Benchmark.Listener {
    private final int total;
    private int done;

    Log(int total) {
      this.total = total;
    }

    @Override
    public void output(String line) {
      say(line);
    }

    @Override
    public void measured(Row row, Result soFar) {
      say("measured " + row.bytes() + " bytes (" + ++done + " of " + total + ")");
    }
  }
}
