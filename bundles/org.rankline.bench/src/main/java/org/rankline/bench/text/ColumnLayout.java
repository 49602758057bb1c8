package org.rankline.bench.text;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/** The rows of OSU and IMB, whose heading names the columns after the size. */
final class ColumnLayout implements Layout {
  private static final Pattern NAME =
      Pattern.compile("iterations|validation|[a-z][a-z0-9 .-]{0,30}\\([^()]*\\)|\\S+");
  private static final double MEBI = 1.048576;

  private final Series.Source source;
  private final List<Column> columns;

  private enum Column {
    TIME("(avg)?latency\\(us\\)|t(_avg)?\\[usec]"),
    MIN("minlatency\\(us\\)|t_min\\[usec]"),
    MAX("maxlatency\\(us\\)|t_max\\[usec]"),
    MEDIAN("p50taillat\\(us\\)"),
    P99("p99taillat\\(us\\)"),
    RATE("(bi-)?bandwidth\\(mb/s\\)|mb/s|mbytes/sec"),
    UNUSED(".*");

    private final String names;

    Column(String names) {
      this.names = names;
    }

    static Column of(String name) {
      for (Column column : values()) {
        if (name.replace(" ", "").matches(column.names)) {
          return column;
        }
      }
      return UNUSED;
    }
  }

  ColumnLayout(Series.Source source, String names) {
    this.source = source;
    columns =
        NAME.matcher(names.toLowerCase(Locale.ROOT).replaceAll(" +", " "))
            .results()
            .map(name -> Column.of(name.group()))
            .toList();
  }

  /** Whether there is one time or one rate; tables pasted side by side have more. */
  boolean readable() {
    List<Column> used = columns.stream().filter(column -> column != Column.UNUSED).toList();
    return (used.contains(Column.TIME) || used.contains(Column.RATE))
        && used.stream().distinct().count() == used.size();
  }

  @Override
  public Series.Source source() {
    return source;
  }

  @Override
  public Optional<Point> row(String line) {
    String[] cells = line.split(" +");
    int width = columns.size() + 1;
    if (cells.length < width
        || !Cell.isSize(cells[0])
        || cells.length > width && Character.isDigit(cells[width].charAt(0))) {
      return Optional.empty();
    }
    Map<Column, String> row = new EnumMap<>(Column.class);
    for (int i = 1; i < width; i++) {
      Column column = columns.get(i - 1);
      if (column != Column.UNUSED && !Cell.isFigure(cells[i])) {
        return Optional.empty();
      }
      row.put(column, cells[i]);
    }
    double none = Double.NaN;
    String time = row.get(Column.TIME);
    String rate = row.get(Column.RATE);
    return Optional.of(
        new Point(
            Long.parseLong(cells[0]),
            Figures.of(
                Cell.value(time),
                none,
                Cell.value(row.get(Column.MIN)),
                Cell.value(row.get(Column.MAX)),
                Cell.value(row.get(Column.MEDIAN)),
                Cell.value(row.get(Column.P99)),
                Cell.rounding(time)),
            Figures.of(Cell.value(rate), none, none, none, none, none, Cell.rounding(rate))));
  }

  @Override
  public List<Point> finish(List<Point> points) {
    if (source != Series.Source.IMB || points.stream().noneMatch(ColumnLayout::countsMebibytes)) {
      return points;
    }
    return points.stream().map(p -> new Point(p.bytes(), p.time(), p.rate().times(MEBI))).toList();
  }

  /**
   * Older releases of IMB print 2^20 bytes as "Mbytes". A row shows which: its rate is 1, 2 or 4
   * messages over the time of the slowest rank.
   */
  private static boolean countsMebibytes(Point point) {
    double time = point.time().max().orElse(point.time().mean().orElse(Double.NaN));
    double rate = point.rate().mean().orElse(Double.NaN);
    double messages = rate * MEBI * time / point.bytes();
    double doubt = point.time().rounding() / time + point.rate().rounding() / rate;
    return doubt < 0.01
        && List.of(1, 2, 4).stream().anyMatch(n -> Math.abs(messages / n - 1) < 0.011);
  }
}
