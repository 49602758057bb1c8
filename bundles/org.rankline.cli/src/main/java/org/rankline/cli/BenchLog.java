package org.rankline.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.ResultFile;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.Settings;
import org.rankline.launch.definition.JobState;
import org.rankline.launch.definition.Repair;
import org.rankline.launch.job.Job;

/** Tells on standard error how a benchmark goes, then saves its result and prints its report. */
class BenchLog implements Benchmark.Listener {
  private final Terminal terminal;
  private final Path file;
  private final ScanOptions scanOptions;
  private final int total;
  private String id = "";
  private boolean saved;

  BenchLog(Terminal terminal, Settings settings, Path file) throws IOException {
    this(terminal, settings, file, new ScanOptions());
  }

  /** Checks the file at once, since a mistyped path should not cost a run. */
  BenchLog(Terminal terminal, Settings settings, Path file, ScanOptions scanOptions)
      throws IOException {
    this.terminal = terminal;
    this.scanOptions = scanOptions;
    this.file = file;
    total = settings.sizes().all().size();
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    Path folder = file.toAbsolutePath().getParent();
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException(file + ": its folder does not exist or may not be written to");
    }
  }

  @Override
  public void output(String line) {
    terminal.err().println(line);
    terminal.err().flush();
  }

  @Override
  public void measured(Row row, Result soFar) {
    output(
        "measured "
            + row.bytes()
            + " bytes ("
            + soFar.reports().get(0).rows().size()
            + " of "
            + total
            + ")");
  }

  @Override
  public void scanned(Result soFar) {
    soFar
        .scan()
        .ifPresent(
            scan -> output("measured " + scan.links().size() + " of " + scan.pairs() + " links"));
  }

  @Override
  public void repairs(List<Repair> repairs) {
    repairs.forEach(repair -> output("repair: " + repair.name() + ": " + repair.explanation()));
  }

  @Override
  public void submitted(Job job) {
    id = job.id();
  }

  @Override
  public void state(JobState state, String reason) {
    String word = state.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    output("job " + id + ": " + word + (reason.isEmpty() ? "" : " (" + reason + ")"));
  }

  @Override
  public void connection(boolean up) {
    output("job " + id + ": " + (up ? "connected again" : "connection lost; trying again"));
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
  int conclude(Result result) {
    RunInfo.Status status = result.run().orElseThrow().status();
    if (status == RunInfo.Status.RUNNING) {
      output("job " + id + ": goes on; for its results: rankline jobs --attach " + id);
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
      return 1;
    }
    return scanOptions.status(result, terminal);
  }
}
