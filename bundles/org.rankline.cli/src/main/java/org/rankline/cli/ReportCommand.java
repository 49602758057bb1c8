package org.rankline.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.rankline.bench.ReportCsv;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.ResultFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rankline report}. */
@Command(description = "Prints the report of a benchmark's result file.")
final class ReportCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "RESULTS", description = "A result file.")
  private Path file;

  @Option(names = "--csv", description = "Print the figures as CSV.")
  private boolean csv;

  ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Result result = ResultFile.read(file);
    result.notes().forEach(terminal::warn);
    if (csv) {
      ReportCsv.write(result.reports(), terminal.out());
    } else {
      terminal.out().print(ReportText.of(result.reports()));
    }
    return 0;
  }
}
