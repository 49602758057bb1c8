package org.rankline.bench;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.rankline.bench.Statistics.Spread;

/** The classic report: fixed columns, as Fortran's I8, F8.1 and F8.0 print them. */
public final class ReportText {
  /** The three lines above the rows. */
  public static final String COLUMN_HEADINGS =
      "  Length            Time (Microsec.)                   Rate (Mbyte/s)     \n"
          + "   Bytes    Std Dev    Min     Ave     Max    Std Dev    Min     Ave     Max\n"
          + " "
          + "-".repeat(75)
          + "\n";

  private static final int FIELD = 8;
  private static final int TITLE = 50;

  private ReportText() {}

  /** The text of all reports. As in the original, one without rows repeats the last footer. */
  public static String of(List<Report> reports) {
    StringBuilder text = new StringBuilder();
    Spread last = new Spread(0, 0, 0, 0);
    for (Report report : reports) {
      String method = report.barrierAfterEachCall() ? ", " + Measure.SEPARATED : "";
      text.append("\n\n Communication: ").append(title(report.title() + method)).append('\n');
      text.append(" Number of PEs:                ").append(integer(report.pes())).append('\n');
      text.append(" Iteration count :             ")
          .append(integer(report.iterations()))
          .append('\n');
      text.append(" Number of cases:              ").append(integer(report.cases())).append("\n\n");
      text.append(COLUMN_HEADINGS);
      for (Row row : report.rows()) {
        Statistics figures = row.aggregate();
        text.append(line(row.bytes(), figures));
        last = figures.rate();
      }
      text.append("\n Rmin:  ").append(real(last.min(), 0)).append(" Mbyte/s");
      text.append("\n Rave:  ").append(real(last.average(), 0));
      text.append("\n Rmax:  ").append(real(last.max(), 0));
      text.append("\n\n Statistics: Aggregate\n\n");
    }
    return text.toString();
  }

  /** One row, with its line end. */
  public static String line(long bytes, Statistics figures) {
    return integer(bytes) + spread(figures.time(), 1) + spread(figures.rate(), 0) + "\n";
  }

  private static String spread(Spread spread, int decimals) {
    return "  "
        + real(spread.deviation(), 1)
        + real(spread.min(), decimals)
        + real(spread.average(), decimals)
        + real(spread.max(), decimals);
  }

  private static String title(String title) {
    int length = title.codePointCount(0, title.length());
    return length > TITLE
        ? title.substring(0, title.offsetByCodePoints(0, TITLE))
        : title + " ".repeat(TITLE - length);
  }

  private static String integer(long value) {
    return field(Long.toString(value));
  }

  private static String real(double value, int decimals) {
    if (!Double.isFinite(value)) {
      return field(Double.toString(value));
    }
    // Rounds the exact binary value; String.format would start from its shortest decimal form.
    String digits =
        new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    return field(decimals == 0 ? digits + "." : digits);
  }

  private static String field(String text) {
    return text.length() > FIELD ? "*".repeat(FIELD) : " ".repeat(FIELD - text.length()) + text;
  }
}
