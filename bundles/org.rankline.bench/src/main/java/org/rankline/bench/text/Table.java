package org.rankline.bench.text;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.bench.Traffic;

/** A table while its lines arrive: first the title, then the heading, then rows. */
final class Table {
  final String title;
  final List<Point> points = new ArrayList<>();
  OptionalInt pes = OptionalInt.empty();

  /** Null until the heading. */
  Layout layout;

  Table(String title) {
    this.title = title;
  }

  /** OSU marks no end of a table, but its sizes only grow. */
  boolean endsBefore(Point point) {
    return layout.source() == Series.Source.OSU
        && !points.isEmpty()
        && point.bytes() <= points.get(points.size() - 1).bytes();
  }

  Series series() {
    boolean roundTrip =
        layout.source() == Series.Source.CLASSIC && Traffic.of(title) == Traffic.PING_PONG;
    return new Series(title, layout.source(), pes, roundTrip, layout.finish(points));
  }
}
