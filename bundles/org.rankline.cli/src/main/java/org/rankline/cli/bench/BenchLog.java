package org.rankline.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.RunInfo;
import org.rankline.bench.file.ResultFile;
import org.rankline.bench.run.Benchmark;
import org.rankline.cli.launch.JobLog;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.AtomicFiles;
import org.rankline.launch.definition.step.Repair;

/** Tells on standard error how a benchmark goes, then saves its result and prints its report. */
public class BenchLog extends JobLog implements Benchmark.Listener {
  private final Terminal terminal;
  private final Path file;
  private final ScanOptions scanOptions;
  private boolean saved;

  public BenchLog(Terminal terminal, Path file) throws IOException {
    this(terminal, file, new ScanOptions());
  }

  /** Checks the file at once, since a mistyped path should not cost a run. */
  BenchLog(Terminal terminal, Path file, ScanOptions scanOptions) throws IOException {
    super(terminal);
    this.terminal = terminal;
    this.scanOptions = scanOptions;
    this.file = file;
    AtomicFiles.checkWritable(file);
  }

  @Override
  public void output(String line) {
    terminal.say(line);
  }

  @Override
  public void repairs(List<Repair> repairs) {
    repairs.forEach(repair -> output("repair: " + repair.name() + ": " + repair.explanation()));
  }

  @Override
  public void save(Result result) throws IOException {
    if (result.hasRows()) {
      result.run().orElseThrow().warnings().forEach(terminal::warn);
      terminal.out().print(ReportText.of(result.reports()));
      if (result.scan().isPresent()) {
        scanOptions.print(result.scan().get(), false, terminal.out());
      }
      terminal.out().flush();
      ResultFile.write(file, result);
      saved = true;
    }
  }

  /** Says why the run is not finished, if it is not, and gives the exit status. */
  public int conclude(Result result) {
    RunInfo.Status status = result.run().orElseThrow().status();
    if (status == RunInfo.Status.RUNNING) {
      tellThatItGoesOn("results");
    } else if (status != RunInfo.Status.FINISHED) {
      output(
          "rankline: "
              + result.notes().get(0)
              + (saved
                  ? " The finished "
                      + (result.scan().isPresent() ? "rounds" : "rows")
                      + " are in "
                      + file
                      + "."
                  : ""));
      return status == RunInfo.Status.FAILED
          ? 1
          : Math.max(1, scanOptions.status(result, terminal));
    }
    return scanOptions.status(result, terminal);
  }
}
