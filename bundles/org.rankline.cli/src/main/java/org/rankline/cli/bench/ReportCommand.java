package org.rankline.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.rankline.bench.Report;
import org.rankline.bench.ReportCsv;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rankline report}. */
@Command(
    customSynopsis = "rankline report RESULTS [OPTION...]",
    description = "Prints the report of a benchmark's result file.",
    footer = {
      "  # With median, 99th percentile, latency and peak rate",
      "  rankline report today.json --stats",
      "  # The tables of OSU or IMB in a job's log",
      "  rankline report slurm-4711.out --csv"
    })
public final class ReportCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "RESULTS",
      description =
          "A result file, or the text of the classic report, OSU, IMB or NetPIPE; - for standard input.")
  private Path file;

  @Option(names = "--csv", description = "Print the figures as CSV.")
  private boolean csv;

  @Option(
      names = "--stats",
      description = "Print all figures: also median, 99th percentile, latency and peak rate.")
  private boolean statistics;

  @Option(names = "--per-pe", description = "Print all figures of each rank.")
  private boolean perPe;

  @Mixin private ScanOptions scanOptions;

  public ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    BenchmarkInput input = new BenchmarkInput(file);
    SeriesFile content = input.load().requireRows(input.name());
    content.notes().forEach(terminal::warn);
    scanOptions.check(content.result().flatMap(Result::scan).isPresent());
    if (content.result().isEmpty()) {
      printTables(content.series());
      return 0;
    }
    Result result = content.result().get();
    if (result.scan().isPresent()) {
      scanOptions.print(result.scan().get(), csv, terminal.out());
      return scanOptions.status(result, terminal);
    }
    if (perPe) {
      printPerPe(result.reports());
    } else if (csv) {
      ReportCsv.write(result.reports(), terminal.out());
    } else if (statistics) {
      printTables(content.series());
    } else {
      terminal.out().print(ReportText.of(result.reports()));
    }
    return 0;
  }

  private void printTables(List<Series> tables) throws IOException {
    if (perPe) {
      throw new IOException(file + ": text holds no timings per PE; --per-pe needs a result file");
    }
    if (csv) {
      ReportCsv.writeSeries(tables, terminal.out());
    } else {
      tables.forEach(table -> SeriesText.print(table.title(), table, terminal.out()));
    }
  }

  private void printPerPe(List<Report> reports) throws IOException {
    if (csv) {
      ReportCsv.writePerPe(reports, terminal.out());
      return;
    }
    for (Report report : reports) {
      for (int pe = 0; pe < report.pes() && !report.rows().isEmpty(); pe++) {
        Series series = Series.of(report, pe);
        SeriesText.print(series.title() + ", PE " + pe, series, terminal.out());
      }
    }
  }
}
