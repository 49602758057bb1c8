package org.rankline.bench.text;

import java.util.List;
import java.util.Optional;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/** How the rows under one heading are read. */
interface Layout {
  Series.Source source();

  /** The point in a line that has lost its prefix, if the line is a whole row. */
  Optional<Point> row(String line);

  /** The table's points in our units. */
  default List<Point> finish(List<Point> points) {
    return points;
  }
}
