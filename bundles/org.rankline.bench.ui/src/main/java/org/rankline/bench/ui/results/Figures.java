package org.rankline.bench.ui.results;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.rankline.bench.Report;
import org.rankline.bench.Statistics;
import org.rankline.bench.Statistics.Spread;

/** A row as the table and the chart show it. */
record Figures(long bytes, Spread time, Spread rate) {
  static List<Figures> of(Report report) {
    return report.rows().stream()
        .map(
            row -> {
              Statistics statistics = row.aggregate();
              return new Figures(row.bytes(), statistics.time(), statistics.rate());
            })
        .toList();
  }

  /** Rounds as the report text does, but to any width. */
  static String format(double value, int decimals) {
    return Double.isFinite(value)
        ? new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        : Double.toString(value);
  }
}
