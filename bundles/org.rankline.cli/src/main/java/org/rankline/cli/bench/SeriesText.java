package org.rankline.cli.bench;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.cli.output.TextTable;

/** All figures of a series, for a terminal. */
final class SeriesText {
  private static final String ABSENT = "-";

  private SeriesText() {}

  static void print(String title, Series series, PrintWriter out) {
    out.println(title);
    if (series.points().isEmpty()) {
      out.println("No measurements.");
      out.println();
      return;
    }
    TextTable table =
        new TextTable(
            "bytes",
            "mean us",
            "dev",
            "min",
            "median",
            "p99",
            "max",
            "mean MB/s",
            "dev",
            "min",
            "median",
            "p99",
            "max");
    for (Point point : series.points()) {
      Figures time = point.time();
      Figures rate = point.rate();
      table.row(
          point.bytes(),
          cell(time.mean()),
          cell(time.deviation()),
          cell(time.min()),
          cell(time.median()),
          cell(time.p99()),
          cell(time.max()),
          cell(rate.mean()),
          cell(rate.deviation()),
          cell(rate.min()),
          cell(rate.median()),
          cell(rate.p99()),
          cell(rate.max()));
    }
    table.print(out);
    Series.Summary summary = series.summary();
    out.println("Latency: " + with(summary.latency(), series.roundTrip() ? " us one way" : " us"));
    out.println("Peak rate: " + with(summary.peakRate(), " MB/s at " + bytes(summary.peakBytes())));
    out.println("Half of it from: " + bytes(summary.halfPeakBytes()));
    out.println();
  }

  static Object cell(OptionalDouble value) {
    return value.isPresent() ? cell(value.getAsDouble(), 2) : ABSENT;
  }

  static Object cell(double value, int decimals) {
    return Double.isFinite(value)
        ? new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN)
        : ABSENT;
  }

  private static String with(OptionalDouble value, String unit) {
    return value.isPresent() ? cell(value) + unit : ABSENT;
  }

  private static String bytes(OptionalLong size) {
    return size.isPresent() ? size.getAsLong() + " bytes" : ABSENT;
  }
}
