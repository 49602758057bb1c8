package org.rankline.trace.render;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankline.trace.Track;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.filter.ArrowFilter;

/** The rows of a picture from the top down, and the timelines in each. Immutable. */
public final class Rows {
  private final List<Row> rows;
  private final int[] rowOf;
  private final int[] placeOf;
  private final Row longest;
  private final int pinned;
  private final int leftOut;
  private final ArrowFilter arrows;
  private final Subrows subrows;

  /**
   * A row; its timelines share its height evenly.
   *
   * @param detail what else the trace says of its track, such as its host; may be empty
   */
  public record Row(String label, String detail, int... timelines) {
    /** The row of one timeline, with its track's name, kind and host. */
    public static Row of(Overview overview, int timeline) {
      Track track = overview.tracks().get(timeline);
      String label = overview.label(timeline);
      String kind =
          switch (track.kind()) {
            case THREAD -> "";
            case GPU_STREAM -> "GPU stream";
            case COUNTER -> "counter";
          };
      String name = track.name().equalsIgnoreCase(label) ? "" : track.name();
      return new Row(
          label,
          Stream.of(name, kind, track.host())
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining(" · ")),
          timeline);
    }
  }

  /** These rows, of a trace with so many timelines. */
  public Rows(List<Row> rows, int timelines) {
    this(rows, timelines, 0, 0, ArrowFilter.NONE, Subrows.NONE);
  }

  /** The same, with the first rows pinned, and with so many others hidden or filtered out. */
  public Rows(
      List<Row> rows, int timelines, int pinned, int leftOut, ArrowFilter arrows, Subrows subrows) {
    this.subrows = subrows;
    this.arrows = arrows;
    this.pinned = pinned;
    this.leftOut = leftOut;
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
    longest = new Row(longest(rows, Row::label), longest(rows, Row::detail));
  }

  private static String longest(List<Row> rows, Function<Row, String> text) {
    return rows.stream().map(text).max(Comparator.comparingInt(String::length)).orElse("");
  }

  /** A row for each timeline. */
  public static Rows of(Overview overview) {
    int count = overview.timelines().size();
    List<Row> rows = IntStream.range(0, count).mapToObj(i -> Row.of(overview, i)).toList();
    return new Rows(
        rows, count, 0, 0, ArrowFilter.NONE, new Subrows(rows, overview, new BitSet(), false));
  }

  public int size() {
    return rows.size();
  }

  /** How many of the first rows stay in place while the others scroll. */
  public int pinned() {
    return pinned;
  }

  /** How many more rows there would be with none hidden or filtered out. */
  public int leftOut() {
    return leftOut;
  }

  /** The messages that are drawn between these rows. */
  public ArrowFilter arrows() {
    return arrows;
  }

  /** The stacks and counters beneath these rows. */
  public Subrows subrows() {
    return subrows;
  }

  /** The rows that hold any of these timelines. */
  public BitSet holding(BitSet timelines) {
    BitSet found = new BitSet();
    for (int row = 0; row < rows.size(); row++) {
      found.set(row, Arrays.stream(rows.get(row).timelines()).anyMatch(timelines::get));
    }
    return found;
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

  /** The longest label and the longest detail, as one row. */
  Row longest() {
    return longest;
  }
}
