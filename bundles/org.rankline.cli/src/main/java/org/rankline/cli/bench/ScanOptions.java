package org.rankline.cli.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.rankline.bench.Result;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.ScanText;
import org.rankline.bench.scan.ScanVerdict;
import org.rankline.bench.scan.ScanVerdict.Outcome;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that say how a pair scan is judged. */
final class ScanOptions {
  private static final int INCONCLUSIVE = 3;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--fail-on-outliers",
      description =
          "Exit with 1 if a pair scan has a slow link or node, and with 3 if it is inconclusive.")
  private boolean fail;

  @Option(
      names = "--outlier-tolerance",
      paramLabel = "PERCENT",
      description =
          "The loss of rate up to which no link of a pair scan is slow (default: ${DEFAULT-VALUE}).")
  private double tolerance = Outliers.DEFAULT_TOLERANCE;

  /** Refuses flags that cannot be honoured, so that a nightly check never passes unchecked. */
  void check(boolean isScan) {
    Usage.require(
        spec,
        tolerance >= 0 && tolerance < 100,
        "--outlier-tolerance must be from 0 to below 100.");
    Usage.require(spec, !fail || isScan, "--fail-on-outliers needs a run of --pattern pair-scan.");
  }

  void checkWaits(boolean detach) {
    Usage.require(
        spec, !fail || !detach, "With --detach, give --fail-on-outliers to rankline report later.");
  }

  void print(Scan scan, boolean csv, PrintWriter out) throws IOException {
    Outliers outliers = Outliers.of(scan, tolerance);
    if (csv) {
      ScanText.writeCsv(scan, outliers, out);
    } else {
      out.print(ScanText.of(scan, outliers));
    }
  }

  /** The exit status that the flags ask for, with its reason on standard error. */
  int status(Result result, Terminal terminal) {
    if (!fail) {
      return 0;
    }
    ScanVerdict verdict =
        result
            .scan()
            .map(scan -> ScanVerdict.of(scan, Outliers.of(scan, tolerance)))
            .orElse(new ScanVerdict(Outcome.INCONCLUSIVE, List.of("No link was measured.")));
    if (verdict.outcome() == Outcome.PASS) {
      return 0;
    }
    terminal.say("rankline: " + ScanText.verdict(verdict));
    return verdict.outcome() == Outcome.FAIL ? 1 : INCONCLUSIVE;
  }
}
