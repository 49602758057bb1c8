package org.rankline.bench.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/** The rows of NetPIPE 3, on its console or in {@code np.out}. They have no heading. */
final class NetPipeLayout implements Layout {
  /** Finds a row at the end of a line. */
  static final Pattern ROW =
      Pattern.compile(
          "(?<![\\d.])(?:\\d{1,9}: +(\\d{1,18}) bytes +\\d+ times --> +(\\d+\\.\\d+) Mbps in +(\\d+\\.\\d+) usec"
              + "|(\\d{1,18}) +(\\d+\\.\\d{6}) +(\\d+\\.\\d{8,9}))$");

  /** NetPIPE's Mbps are 2^20 bits a second. */
  private static final double MBYTE_PER_MBIT = 1.048576 / 8;

  @Override
  public Series.Source source() {
    return Series.Source.NETPIPE;
  }

  @Override
  public Optional<Row> row(String line) {
    Matcher row = ROW.matcher(line);
    if (!row.matches()) {
      return Optional.empty();
    }
    boolean console = row.group(1) != null;
    int first = console ? 1 : 4;
    long bytes = Long.parseLong(row.group(first));
    Figures rate = figures(row.group(first + 1)).times(MBYTE_PER_MBIT);
    Figures time = figures(row.group(first + 2)).times(console ? 1 : 1e6);
    // Three bare numbers are NetPIPE's only if the rate is the size over the time.
    double error = Math.abs(bytes / rate.typical(false) - time.typical(false));
    return console || error <= time.rounding() + 0.001 * time.typical(false)
        ? Optional.of(new Row(new Point(bytes, time, rate)))
        : Optional.empty();
  }

  private static Figures figures(String cell) {
    double none = Double.NaN;
    return Figures.of(Cell.value(cell), none, none, none, none, none, Cell.rounding(cell));
  }
}
