package org.rankline.bench.text;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/** The rows of the classic report: a size, then deviation, minimum, mean and maximum twice. */
final class ClassicLayout implements Layout {
  private static final int[] STARTS = {0, 10, 18, 26, 34, 44, 52, 60, 68};
  private static final int FIELD = 8;
  private static final int WIDTH = 76;

  @Override
  public Series.Source source() {
    return Series.Source.CLASSIC;
  }

  @Override
  public Optional<Row> row(String line) {
    // Blanks do not survive every copy; columns are needed only where wide values touch.
    return point(line.split(" +")).or(() -> point(columns(line))).map(Row::new);
  }

  private static String[] columns(String line) {
    if (line.length() > WIDTH) {
      return new String[0];
    }
    String padded = " ".repeat(WIDTH - line.length()) + line;
    return IntStream.of(STARTS)
        .mapToObj(start -> padded.substring(start, start + FIELD).strip())
        .toArray(String[]::new);
  }

  private static Optional<Point> point(String[] cells) {
    if (cells.length != STARTS.length
        || !Cell.isSize(cells[0])
        || !Arrays.stream(cells).skip(1).allMatch(Cell::isFigure)) {
      return Optional.empty();
    }
    return Optional.of(new Point(Long.parseLong(cells[0]), figures(cells, 1), figures(cells, 5)));
  }

  private static Figures figures(String[] cells, int first) {
    return Figures.of(
        Cell.value(cells[first + 2]),
        Cell.value(cells[first]),
        Cell.value(cells[first + 1]),
        Cell.value(cells[first + 3]),
        Double.NaN,
        Double.NaN,
        Cell.rounding(cells[first + 2]));
  }
}
