package org.rankline.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import org.rankline.core.Csv;

/** The figures of reports as one table, to nine digits. An absent figure is an empty cell. */
public final class ReportCsv {
  private static final MathContext DIGITS = new MathContext(9);

  private final Csv csv;

  private ReportCsv(Appendable out) throws IOException {
    csv =
        new Csv(
            out,
            "title",
            "pes",
            "iterations",
            "cases",
            "bytes",
            "time_dev_us",
            "time_min_us",
            "time_ave_us",
            "time_max_us",
            "rate_dev_mb_s",
            "rate_min_mb_s",
            "rate_ave_mb_s",
            "rate_max_mb_s",
            "time_median_us",
            "time_p99_us",
            "rate_median_mb_s",
            "rate_p99_mb_s",
            "latency_us",
            "peak_rate_mb_s",
            "half_peak_bytes",
            "pe");
  }

  /** Writes a header and a line per row, with the aggregate figures. */
  public static void write(List<Report> reports, Appendable out) throws IOException {
    ReportCsv table = new ReportCsv(out);
    for (Report report : reports) {
      table.lines(Series.of(report), report.rows().stream().map(Point::of).toList(), report, null);
    }
  }

  /** Writes a header and a line per rank and row. */
  public static void writePerPe(List<Report> reports, Appendable out) throws IOException {
    ReportCsv table = new ReportCsv(out);
    for (Report report : reports) {
      for (int pe = 0; pe < report.pes() && !report.rows().isEmpty(); pe++) {
        Series series = Series.of(report, pe);
        table.lines(series, series.points(), report, pe);
      }
    }
  }

  /** Writes a header and a line per point; iterations and cases are empty. */
  public static void writeSeries(List<Series> all, Appendable out) throws IOException {
    ReportCsv table = new ReportCsv(out);
    for (Series series : all) {
      table.lines(series, series.points(), null, null);
    }
  }

  private void lines(Series series, List<Point> points, Report report, Integer pe)
      throws IOException {
    Series.Summary summary = series.summary();
    for (Point point : points) {
      List<Object> cells = new ArrayList<>();
      Collections.<Object>addAll(
          cells,
          series.name(),
          series.pes().isPresent() ? series.pes().getAsInt() : null,
          report == null ? null : report.iterations(),
          report == null ? null : report.cases(),
          point.bytes());
      Figures time = point.time();
      Figures rate = point.rate();
      add(cells, time.deviation(), time.min(), time.mean(), time.max());
      add(cells, rate.deviation(), rate.min(), rate.mean(), rate.max());
      add(cells, time.median(), time.p99(), rate.median(), rate.p99());
      add(cells, summary.latency(), summary.peakRate());
      cells.add(summary.halfPeakBytes().isPresent() ? summary.halfPeakBytes().getAsLong() : null);
      cells.add(pe);
      csv.row(cells.toArray());
    }
  }

  private static void add(List<Object> cells, OptionalDouble... values) {
    for (OptionalDouble value : values) {
      cells.add(
          value.isPresent()
              ? new BigDecimal(value.getAsDouble(), DIGITS).stripTrailingZeros()
              : null);
    }
  }
}
