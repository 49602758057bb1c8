package org.rankline.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.compare.Comparison;
import org.rankline.bench.compare.Comparison.Line;
import org.rankline.bench.compare.Comparison.Verdict;
import org.rankline.bench.compare.Pairing;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** {@code rankline compare}. */
@Command(
    customSynopsis = "rankline compare BASE NEW [--tolerance PERCENT]",
    description = {
      "Compares two benchmark results, size by size.",
      "Exits with 1 if a size is slower by more than the tolerance and the noise."
    },
    footer = {
      "  # A nightly check",
      "  rankline compare last-week.json today.json --tolerance 5",
      "  # Against the output of OSU",
      "  rankline compare osu_latency.txt today.json"
    })
final class CompareCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description = "The baseline: a result file, or the text of the classic report, OSU or IMB.")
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

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Series> base = read(baseFile);
    List<Series> other = read(newFile);
    Pairing pairing = Pairing.of(base, other);
    if (pairing.pairs().isEmpty()) {
      throw new IOException(
          "the files hold different patterns: %s has %s, and %s has %s"
              .formatted(baseFile, titles(base), newFile, titles(other)));
    }
    warnOfUnpaired(baseFile, pairing.onlyBase());
    warnOfUnpaired(newFile, pairing.onlyOther());
    List<Comparison> comparisons =
        pairing.pairs().stream().map(p -> Comparison.of(p.base(), p.other(), tolerance)).toList();
    List<Line> lines = comparisons.stream().flatMap(c -> c.lines().stream()).toList();
    long absent = count(lines, Verdict.ABSENT);
    if (absent == lines.size()) {
      throw nothingToCompare(lines, comparisons.get(0));
    }
    comparisons.forEach(this::print);
    long slower = count(lines, Verdict.SLOWER);
    terminal
        .out()
        .println(
            "%s slower, %s faster, %s the same, %s not compared (tolerance %s%%)"
                .formatted(
                    slower,
                    count(lines, Verdict.FASTER),
                    count(lines, Verdict.SAME),
                    absent,
                    BigDecimal.valueOf(tolerance).stripTrailingZeros().toPlainString()));
    return slower > 0 ? 1 : 0;
  }

  private List<Series> read(Path file) throws IOException {
    SeriesFile content = SeriesFile.open(file);
    content.notes().forEach(note -> terminal.warn(file + ": " + note));
    List<Series> measured = content.series().stream().filter(s -> !s.points().isEmpty()).toList();
    if (measured.isEmpty()) {
      throw new IOException(file + ": has no measurements by size");
    }
    if (measured.size() > Pairing.MAX_TABLES) {
      throw new IOException(
          file + ": has more than " + Pairing.MAX_TABLES + " tables, the limit for a comparison");
    }
    return measured;
  }

  private void warnOfUnpaired(Path file, List<Series> tables) {
    if (!tables.isEmpty()) {
      terminal.warn("only in " + file + ", and not compared: " + titles(tables));
    }
  }

  private IOException nothingToCompare(List<Line> lines, Comparison first) {
    if (lines.stream().anyMatch(line -> line.base().isPresent() && line.other().isPresent())) {
      return new IOException(
          "%s and %s have no figure in common: no size has a time in both, or a rate in both"
              .formatted(baseFile, newFile));
    }
    return new IOException(
        "the files have no size in common: %s has %s, and %s has %s"
            .formatted(baseFile, sizes(first.base()), newFile, sizes(first.other())));
  }

  private void print(Comparison comparison) {
    comparison.notes().forEach(note -> terminal.warn(note.replaceAll("\\p{Cc}", "?")));
    String before = SeriesText.title(comparison.base());
    String after = SeriesText.title(comparison.other());
    terminal.out().println(before.equals(after) ? before : before + " against " + after);
    TextTable table =
        new TextTable("bytes", "base", "new", "unit", "time change %", "noise %", "verdict");
    for (Line line : comparison.lines()) {
      if (line.values().isEmpty()) {
        table.row(line.bytes(), "-", "-", "", "-", "-", whyAbsent(line));
        continue;
      }
      Comparison.Values values = line.values().get();
      table.row(
          line.bytes(),
          SeriesText.cell(values.base(), 2),
          SeriesText.cell(values.other(), 2),
          values.rates() ? "MB/s" : "us",
          SeriesText.cell(line.change().getAsDouble(), 1),
          SeriesText.cell(line.noise().getAsDouble(), 1),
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

  private static long count(List<Line> lines, Verdict verdict) {
    return lines.stream().filter(line -> line.verdict() == verdict).count();
  }

  private static String titles(List<Series> tables) {
    return tables.stream().map(SeriesText::title).distinct().collect(Collectors.joining(", "));
  }

  private static String sizes(Series series) {
    long first = series.points().get(0).bytes();
    long last = series.points().get(series.points().size() - 1).bytes();
    return (first == last ? "" : first + " to ") + last + " bytes";
  }
}
