package org.rankline.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.compare.Comparison;
import org.rankline.bench.compare.Comparison.Line;
import org.rankline.bench.compare.Judgement;
import org.rankline.bench.compare.Pairing;
import org.rankline.bench.compare.SizeChange;
import org.rankline.cli.output.TextTable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code rankline compare}. */
@Command(
    customSynopsis = "rankline compare BASE NEW [--tolerance PERCENT]",
    description = {
      "Compares two benchmark results, size by size.",
      "Exits with 0 for a pass, with 1 if a size is slower or data arrived wrong, and with 3 if"
          + " a run is too noisy to tell, was cut short, or lacks what the baseline has."
    },
    footer = {
      "  # A nightly check",
      "  rankline compare last-week.json today.json --tolerance 5",
      "  # Against the output of OSU",
      "  rankline compare osu_latency.txt today.json"
    })
public final class CompareCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description =
          "The baseline: a result file, or the text of the classic report, OSU, IMB or NetPIPE; - for standard input.")
  private Path baseFile;

  @Parameters(index = "1", paramLabel = "NEW", description = "The run to judge, likewise.")
  private Path newFile;

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      converter = Percent.class,
      description = "How much longer a size may take (default: 10).")
  private double tolerance = Comparison.DEFAULT_TOLERANCE;

  static final class Percent implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("(\\d{1,15}(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,2})?%?")) {
        throw new TypeConversionException(
            "'" + text + "' is not a percentage of 0 or more, such as 10 or 2.5");
      }
      return Double.valueOf(text.replace("%", ""));
    }
  }

  public CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    BenchmarkInput baseInput = new BenchmarkInput(baseFile);
    BenchmarkInput newInput = new BenchmarkInput(newFile);
    Usage.require(
        spec,
        !baseInput.isStandardInput() || !newInput.isStandardInput(),
        "Only one of BASE and NEW can be standard input.");
    Judgement judgement = Judgement.of(read(baseInput, false), read(newInput, true), tolerance);
    List<Series> unpaired = judgement.pairing().onlyOther();
    if (!unpaired.isEmpty()) {
      terminal.warn(
          "only in %s, and not compared: %s"
              .formatted(
                  newInput.name(),
                  unpaired.stream()
                      .map(Series::title)
                      .distinct()
                      .collect(Collectors.joining("; "))));
    }
    judgement.comparisons().forEach(this::print);
    terminal.out().println(judgement.tally());
    List<String> reasons = judgement.reasons();
    terminal.out().println(judgement.outcome().word() + (reasons.isEmpty() ? "." : ":"));
    reasons.forEach(reason -> terminal.out().println("  " + reason.replaceAll("\\p{Cc}", "?")));
    return switch (judgement.outcome()) {
      case PASS -> 0;
      case FAIL -> 1;
      case INCONCLUSIVE -> 3;
    };
  }

  /** A new run that ended before its first row gets a verdict; other empty files are bad input. */
  private SeriesFile read(BenchmarkInput input, boolean isNew) throws IOException {
    SeriesFile content = input.load();
    content.notes().forEach(note -> terminal.warn(input.name() + ": " + note));
    boolean endedEarly = !content.gaps().isEmpty() || !content.failedChecks().isEmpty();
    if (content.measured().isEmpty() && !(isNew && endedEarly)) {
      throw new IOException(input.name() + ": has no measurements by size");
    }
    if (content.measured().size() > Pairing.MAX_TABLES) {
      throw new IOException(
          input.name()
              + ": has more than "
              + Pairing.MAX_TABLES
              + " tables, the limit for a comparison");
    }
    return content;
  }

  private void print(Comparison comparison) {
    comparison.notes().forEach(terminal::warn);
    String before = comparison.base().title();
    String after = comparison.other().title();
    terminal.out().println(before.equals(after) ? before : before + " against " + after);
    TextTable table =
        new TextTable("bytes", "base", "new", "unit", "time change %", "noise %", "verdict");
    for (Line line : comparison.lines()) {
      if (line.change().isEmpty()) {
        table.row(line.bytes(), "-", "-", "", "-", "-", whyAbsent(line));
        continue;
      }
      SizeChange change = line.change().get();
      table.row(
          line.bytes(),
          SeriesText.cell(change.base(), 2),
          SeriesText.cell(change.other(), 2),
          change.rates() ? "MB/s" : "us",
          SeriesText.cell(change.percent(), 1),
          SeriesText.cell(change.noise(), 1),
          line.verdict().name().toLowerCase(Locale.ROOT));
    }
    table.print(terminal.out());
    terminal.out().println();
  }

  private static String whyAbsent(Line line) {
    if (line.base().isEmpty()) {
      return "only in NEW";
    }
    return line.other().isEmpty() ? "only in BASE" : "no figure in both";
  }
}
