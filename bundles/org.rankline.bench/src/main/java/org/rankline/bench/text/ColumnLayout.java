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

/** The rows of OSU and IMB, whose heading names the columns. */
final class ColumnLayout implements Layout {
  private static final Pattern NAME =
      Pattern.compile("size|iterations|validation|[a-z][a-z0-9 .-]{0,30}\\([^()]*\\)|\\S+");
  private static final Pattern FORMATTED_SIZE =
      Pattern.compile("(?i)\\d+[KMG](i?B)?|\\d([.,]\\d+)?E\\+\\d+|[1-9]\\d{0,2}([,']\\d{3})+");
  private static final double MEBI = 1.048576;

  private final Series.Source source;
  private final String separator;
  private final Pattern csvCells;
  private final List<Column> columns;

  private enum Column {
    GROUP("group"),
    SIZE("size|#bytes"),
    REPETITIONS("#repetitions"),
    VALIDATION("validation"),
    DEFECTS("defects"),
    TIME("((avg)?latency|overall)\\(us\\)|t(_avg|_ovrl)?\\[usec]"),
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

    boolean isFigure() {
      return switch (this) {
        case DEFECTS, TIME, MIN, MAX, MEDIAN, P99, RATE -> true;
        default -> false;
      };
    }

    boolean accepts(String cell) {
      return switch (this) {
        case GROUP, SIZE, REPETITIONS -> Cell.isSize(cell);
        case VALIDATION -> !cell.matches("\\d.*");
        default -> !isFigure() || Cell.isFigure(cell);
      };
    }
  }

  /** The layout under a heading whose names are set apart by blanks, commas or semicolons. */
  ColumnLayout(Series.Source source, String heading) {
    this.source = source;
    separator = heading.contains(";") ? ";" : heading.contains(",") ? "," : "";
    // A separator between quotes is part of its cell.
    csvCells = Pattern.compile(separator + "(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)");
    String names = heading.toLowerCase(Locale.ROOT).replaceAll("[\",; ]+", " ");
    columns = NAME.matcher(names).results().map(name -> Column.of(name.group())).toList();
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
  public boolean sized() {
    return columns.contains(Column.SIZE);
  }

  @Override
  public Optional<Row> row(String line) {
    String[] cells = cells(line);
    int width = columns.size();
    if (cells.length < width
        || cells.length > width && (!sized() || Character.isDigit(cells[width].charAt(0)))) {
      return Optional.empty();
    }
    Map<Column, String> row = new EnumMap<>(Column.class);
    for (int i = 0; i < width; i++) {
      Column column = columns.get(i);
      // A spreadsheet drops the zeros at the end of a figure.
      boolean shortened = !separator.isEmpty() && column.isFigure();
      String cell = shortened ? Cell.withTwoDecimals(cells[i]) : cells[i];
      if (!column.accepts(cell)) {
        return Optional.empty();
      }
      row.put(column, cell);
    }
    boolean damaged =
        row.getOrDefault(Column.VALIDATION, "").toLowerCase(Locale.ROOT).startsWith("fail")
            || row.containsKey(Column.DEFECTS) && Cell.value(row.get(Column.DEFECTS)) != 0;
    return Optional.of(new Row(point(row), row.getOrDefault(Column.GROUP, ""), damaged));
  }

  @Override
  public boolean isCsv() {
    return !separator.isEmpty();
  }

  @Override
  public Optional<String> oddSize(String line) {
    int at = columns.indexOf(Column.SIZE);
    String[] cells = isCsv() ? csvCells.split(line, -1) : line.split(" +");
    if (at < 0 || at >= cells.length) {
      return Optional.empty();
    }
    String size = cells[at].replace("\"", "").strip();
    if (Cell.isSize(size) || !isCsv() && !FORMATTED_SIZE.matcher(size).matches()) {
      return Optional.empty();
    }
    cells[at] = "0";
    return row(String.join(isCsv() ? separator : " ", cells)).map(row -> size);
  }

  private String[] cells(String line) {
    if (separator.isEmpty()) {
      return line.split(" +");
    }
    String plain = separator.equals(";") ? line.replace(',', '.') : line;
    return plain.replace("\"", "").replace(separator, " ").strip().split(" +");
  }

  private static Point point(Map<Column, String> row) {
    double none = Double.NaN;
    String time = row.get(Column.TIME);
    String rate = row.get(Column.RATE);
    return new Point(
        Long.parseLong(row.getOrDefault(Column.SIZE, "0")),
        Figures.of(
            Cell.value(time),
            none,
            Cell.value(row.get(Column.MIN)),
            Cell.value(row.get(Column.MAX)),
            Cell.value(row.get(Column.MEDIAN)),
            Cell.value(row.get(Column.P99)),
            Cell.rounding(time)),
        Figures.of(Cell.value(rate), none, none, none, none, none, Cell.rounding(rate)));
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
