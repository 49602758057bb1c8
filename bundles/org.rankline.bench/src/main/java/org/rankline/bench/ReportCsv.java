package org.rankline.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.rankline.bench.Statistics.Spread;
import org.rankline.core.Csv;

/** The figures of the report as one table, to nine digits. */
public final class ReportCsv {
  private static final MathContext DIGITS = new MathContext(9);

  private ReportCsv() {}

  /** Writes a header and a line per row. A figure that is not finite is an empty cell. */
  public static void write(List<Report> reports, Appendable out) throws IOException {
    Csv csv =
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
            "rate_max_mb_s");
    for (Report report : reports) {
      for (Row row : report.rows()) {
        List<Object> cells =
            new ArrayList<>(
                List.of(
                    report.title(),
                    report.pes(),
                    report.iterations(),
                    report.cases(),
                    row.bytes()));
        Statistics figures = row.aggregate();
        for (Spread spread : List.of(figures.time(), figures.rate())) {
          for (double value : spread.inColumnOrder()) {
            cells.add(
                Double.isFinite(value) ? new BigDecimal(value, DIGITS).stripTrailingZeros() : null);
          }
        }
        csv.row(cells.toArray());
      }
    }
  }
}
