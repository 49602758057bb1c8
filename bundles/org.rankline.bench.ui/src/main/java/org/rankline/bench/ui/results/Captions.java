package org.rankline.bench.ui.results;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.rankline.bench.Point;
import org.rankline.bench.Result;
import org.rankline.bench.RunInfo;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.chart.Chart;
import org.rankline.bench.compare.Comparison.Line;
import org.rankline.bench.compare.Comparison.Verdict;
import org.rankline.bench.compare.Judgement;

/** The words and numbers of the Results view. */
final class Captions {
  static final String CURRENT = "Current run";
  private static final String ABSENT = "\u2013";
  private static final int HOSTS_NAMED = 3;
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm");

  private Captions() {}

  static String name(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.json$", "");
  }

  /** What was measured, where it is kept, and how it was measured. */
  static String heading(Shown shown, String place) {
    List<String> parts = new ArrayList<>();
    parts.add(shown.series().name().strip());
    parts.add(place);
    shown.series().pes().ifPresent(pes -> parts.add(count(pes, "rank")));
    shown
        .report()
        .ifPresent(
            r -> parts.add(count(r.cases(), "case") + " of " + iterations(shown, r.iterations())));
    parts.add(origin(shown.content()));

    return join(parts);
  }

  /** The same for a scan, or for a run without figures. */
  static String heading(Runs.State state) {
    if (state.content().isEmpty()) {
      return state.place();
    }
    SeriesFile content = state.content().get();
    return content.result().flatMap(Result::scan).isPresent()
        ? join(List.of("Pair scan", state.place(), origin(content)))
        : state.place() + ": no measurements";
  }

  /** Where, when and with what a file's figures were measured, as far as it says. */
  static String origin(SeriesFile content) {
    Optional<RunInfo> known = content.result().flatMap(Result::run);
    if (known.isEmpty()) {
      return join(content.series().stream().map(Captions::source).distinct().toList());
    }
    RunInfo run = known.get();
    List<String> hosts = run.hosts().stream().distinct().toList();
    return join(
        List.of(
            hosts.size() > HOSTS_NAMED ? count(hosts.size(), "host") : String.join(", ", hosts),
            date(run.date()),
            run.origin().target(),
            labelled("through ", run.origin().sshHost()),
            labelled("job ", run.origin().jobId()),
            run.mpi(),
            run.transport(),
            labelled("Java ", run.java())));
  }

  /** The headline figures, the classic report's rates of the last row, and the changes. */
  static String footer(Series series, Optional<Judgement> judgement) {
    if (series.points().isEmpty()) {
      return "No measurements";
    }
    Series.Summary summary = series.summary();
    Point last = series.points().get(series.points().size() - 1);
    List<String> parts = new ArrayList<>();
    judgement.ifPresent(whole -> parts.add(whole.tally()));
    parts.add("Latency " + format(summary.latency(), 2, " \u00b5s"));
    parts.add("Peak " + format(summary.peakRate(), 1, " MB/s") + at(summary.peakBytes()));
    if (summary.halfPeakBytes().isPresent()) {
      parts.add("Half of it" + at(summary.halfPeakBytes()));
    }
    if (last.rate().min().isPresent()) {
      parts.add(
          "Rmin %s  Rave %s  Rmax %s at %s"
              .formatted(
                  format(last.rate().min(), 1, ""),
                  format(last.rate().mean(), 1, ""),
                  format(last.rate().max(), 1, ""),
                  Chart.size(last.bytes())));
    }
    return join(parts);
  }

  /** The outcome for the whole run, in the words of {@code rankline compare}. */
  static String outcome(Judgement judgement) {
    String sign =
        switch (judgement.outcome()) {
          case PASS -> "\u2713 ";
          case FAIL -> "\u2717 ";
          case INCONCLUSIVE -> "\u26a0 ";
        };
    return (sign
            + judgement.outcome().word()
            + " against the baseline. "
            + String.join(" ", judgement.reasons()))
        .strip();
  }

  /** Whether a size deserves a mark. */
  static boolean changed(Line line) {
    return line != null && line.verdict() != Verdict.SAME && line.change().isPresent();
  }

  static String change(Line line) {
    if (line == null || line.change().isEmpty()) {
      return ABSENT;
    }
    double change = line.change().get().percent();
    String percent = format(OptionalDouble.of(Math.abs(change)), 1, "%");
    String signed = (percent.equals("0.0%") ? "" : change < 0 ? "\u2212" : "+") + percent;
    return switch (line.verdict()) {
      case SLOWER -> percent + " slower";
      case FASTER -> percent + " faster";
      case UNCLEAR -> signed + " unclear";
      default -> signed + " same";
    };
  }

  /** Rounds as the report text does, but to any width. */
  static String format(OptionalDouble value, int decimals, String unit) {
    if (value.isEmpty() || !Double.isFinite(value.getAsDouble())) {
      return ABSENT;
    }
    BigDecimal exact = new BigDecimal(value.getAsDouble());
    return exact.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString() + unit;
  }

  private static String source(Series series) {
    return switch (series.source()) {
      case CLASSIC -> "text of the classic report";
      case OSU -> "text of OSU";
      case IMB -> "text of IMB";
      case NETPIPE -> "text of NetPIPE";
      default -> "";
    };
  }

  private static String date(String iso) {
    try {
      return DATE.format(Instant.parse(iso).atZone(ZoneId.systemDefault()));
    } catch (DateTimeParseException e) {
      return iso;
    }
  }

  private static String at(OptionalLong bytes) {
    return bytes.isPresent() ? " at " + Chart.size(bytes.getAsLong()) : "";
  }

  private static String labelled(String label, String value) {
    return value.isEmpty() ? "" : label + value;
  }

  private static String join(List<String> parts) {
    return String.join("  \u00b7  ", parts.stream().filter(part -> !part.isEmpty()).toList());
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static String iterations(Shown shown, long inHeader) {
    List<Integer> byRow =
        shown.content().result().flatMap(Result::run).map(RunInfo::iterations).orElse(List.of());
    return byRow.stream().distinct().count() > 1
        ? Collections.min(byRow) + " to " + count(Collections.max(byRow), "iteration")
        : count(inHeader, "iteration");
  }
}
