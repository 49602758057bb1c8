package org.rankline.trace.render;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.Overview;

/** The rows of a picture from the top down, and the timelines in each. Immutable. */
public final class Rows {
  private final List<Row> rows;
  private final int[] rowOf;
  private final int[] placeOf;
  private final String longestLabel;

  /** A row; its timelines share its height evenly. */
  public record Row(String label, int... timelines) {}

  /** These rows, of a trace with so many timelines. */
  public Rows(List<Row> rows, int timelines) {
    this.rows = List.copyOf(rows);
    rowOf = new int[timelines];
    placeOf = new int[timelines];
    Arrays.fill(rowOf, -1);
    for (int row = rows.size() - 1; row >= 0; row--) {
      int[] members = rows.get(row).timelines();
      for (int place = 0; place < members.length; place++) {
        rowOf[members[place]] = row;
        placeOf[members[place]] = place;
      }
    }
    longestLabel =
        rows.stream().map(Row::label).max(Comparator.comparingInt(String::length)).orElse("");
  }

  /** A row for each timeline. */
  public static Rows of(Overview overview) {
    int count = overview.timelines().size();
    return new Rows(
        IntStream.range(0, count).mapToObj(i -> new Row(overview.label(i), i)).toList(), count);
  }

  public int size() {
    return rows.size();
  }

  public Row get(int row) {
    return rows.get(row);
  }

  /** The first row that holds the timeline, or -1. */
  public int rowOf(int timeline) {
    return rowOf[timeline];
  }

  /** The timeline's position within that row. */
  int placeOf(int timeline) {
    return placeOf[timeline];
  }

  String longestLabel() {
    return longestLabel;
  }
}
