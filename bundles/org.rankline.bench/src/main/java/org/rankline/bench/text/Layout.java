package org.rankline.bench.text;

import java.util.List;
import java.util.Optional;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/** How the rows under one heading are read. */
interface Layout {
  /**
   * A whole row.
   *
   * @param group which of several groups of ranks it is of; empty if the table has no such column
   * @param damaged whether its column for the data check tells of a failure
   */
  record Row(Point point, String group, boolean damaged) {
    Row(Point point) {
      this(point, "", false);
    }
  }

  Series.Source source();

  /** The row in a line that has lost its prefix. */
  Optional<Row> row(String line);

  /** What stands for the size in a line that would be a row if that were a plain number. */
  default Optional<String> oddSize(String line) {
    return Optional.empty();
  }

  /** Whether commas or semicolons set the cells apart, which a job's other output never does. */
  default boolean isCsv() {
    return false;
  }

  /** Whether there is a column of sizes. A barrier has none, and one row. */
  default boolean sized() {
    return true;
  }

  /** The table's points in our units. */
  default List<Point> finish(List<Point> points) {
    return points;
  }
}
