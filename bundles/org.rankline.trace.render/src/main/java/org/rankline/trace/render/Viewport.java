package org.rankline.trace.render;

import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * The part of a trace that a picture shows, and its size in pixels without ruler and row names.
 *
 * @param scroll the pixels of rows above the picture
 */
public record Viewport(
    TimeRange range, int width, int height, Rows rows, double rowHeight, double scroll) {
  private static final int TALLEST_ROW = 72;
  private static final int LOWEST_READABLE_ROW = 18;
  private static final int LEAST_REVEALED = 12;
  private static final double MOST_PINNED = 0.7;

  private static final long SHORTEST_RANGE = 10;

  /** All of the trace's time, with rows that fill the height while their names stay readable. */
  public static Viewport of(Overview overview, int width, int height) {
    return new Viewport(whole(overview), width, height, Rows.of(overview), 1, 0).readableRows();
  }

  /** Rows that fill the height, as far as their names stay readable. */
  public Viewport readableRows() {
    return withRowHeight(
        Math.max(
            LOWEST_READABLE_ROW,
            Math.min(TALLEST_ROW, (double) height / Math.max(1, rows.size()))));
  }

  /** The trace's extent with a little room on both sides. */
  public static TimeRange whole(Overview overview) {
    TimeRange extent = overview.extent();
    long room = Math.max(SHORTEST_RANGE, extent.length() / 200);
    return new TimeRange(extent.from() - room, extent.to() + room);
  }

  public double x(long time) {
    return (time - range.from()) * ((double) width / range.length());
  }

  /** The pixel column of a time, kept near the picture. */
  public int column(long time) {
    return (int) Math.round(Math.max(-2, Math.min(width + 2, x(time))));
  }

  /** The same, kept from 0 to the width. */
  public int columnWithin(long time) {
    return Math.max(0, Math.min(width, column(time)));
  }

  public long time(double x) {
    return range.from() + Math.round(x * range.length() / width);
  }

  /** Where a row begins while nothing is scrolled. */
  private double offset(int row) {
    return row * rowHeight + rows.subrows().heightAbove(row);
  }

  /** The row that has this offset, in itself or its subrows. */
  private int rowAtOffset(double offset) {
    int low = (int) Math.floor((offset - rows.subrows().height()) / rowHeight);
    int high = (int) Math.floor(offset / rowHeight);
    while (low < high) {
      int middle = high - (high - low) / 2;
      if (offset(middle) <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** An offset in rows and parts of a row, which stays the same for another height of rows. */
  private double inRows(double offset) {
    int row = rowAtOffset(offset);
    return row + (offset - offset(row)) / (offset(row + 1) - offset(row));
  }

  private double fromRows(double place) {
    int row = (int) Math.floor(place);
    return offset(row) + (place - row) * (offset(row + 1) - offset(row));
  }

  /** How many rows have scrolled away, with the part of the next that has. */
  public double scrolledRows() {
    return inRows(scroll);
  }

  /** Scrolls so many rows away. */
  public Viewport scrollRows(double count) {
    return scrollTo(fromRows(count));
  }

  /** How many rows stay in place: the pinned ones, as far as they leave room for the others. */
  int pinnedRows() {
    return rows.pinned() == 0 ? 0 : Math.min(rows.pinned(), rowAtOffset(MOST_PINNED * height));
  }

  public double pinnedHeight() {
    return offset(pinnedRows());
  }

  /** How many more pinned rows would stay in place, at the lowest readable height. */
  public int roomForPins() {
    return (int) (MOST_PINNED * height / LOWEST_READABLE_ROW) - rows.pinned();
  }

  /** Rows low enough for all the pinned ones to stay in place, as far as they stay readable. */
  public Viewport fitPins() {
    double fitting = Math.floor(MOST_PINNED * height / Math.max(1, rows.pinned()));
    return withRowHeight(Math.max(LOWEST_READABLE_ROW, Math.min(rowHeight, fitting)));
  }

  /** The rows that have scrolled away behind the pinned ones. They go whole, so none overlap. */
  private int coveredRows() {
    int pinned = pinnedRows();
    if (pinned == 0) {
      return 0;
    }
    int first = rowAtOffset(offset(pinned) + scroll - 1e-6 * rowHeight) + 1;
    return Math.max(0, Math.min(first, rows.size() - 1) - pinned);
  }

  /** How many pixels the rows that are not pinned have moved up. */
  public double shift() {
    return pinnedRows() == 0 ? scroll : offset(pinnedRows() + coveredRows()) - pinnedHeight();
  }

  /** Where a row begins. One behind the pinned rows begins and ends at their lower edge. */
  public double top(int row) {
    int pinned = pinnedRows();
    if (pinned == 0) {
      return offset(row) - scroll;
    }
    return row < pinned ? offset(row) : Math.max(offset(pinned), offset(row) - shift());
  }

  /** The row that is drawn below this one. */
  public int rowAfter(int row) {
    return row + 1 == pinnedRows() ? row + 1 + coveredRows() : row + 1;
  }

  /** The row at this height, which may be before the first or after the last. */
  public int rowAt(double y) {
    if (pinnedRows() == 0) {
      return rowAtOffset(y + scroll);
    }
    return y < pinnedHeight()
        ? rowAtOffset(y)
        : Math.max(pinnedRows() + coveredRows(), rowAtOffset(y + shift()));
  }

  /** The height of all rows. */
  public double fullHeight() {
    return offset(rows.size());
  }

  /** Where the timeline lies, in the picture or outside it; null if it has no row. */
  public Band band(int timeline) {
    int row = rows.rowOf(timeline);
    return row < 0 ? null : band(row, rows.placeOf(timeline));
  }

  private Band band(int row, int place) {
    int[] timelines = rows.get(row).timelines();
    boolean covered = row >= pinnedRows() && row < pinnedRows() + coveredRows();
    double each = covered ? 0 : rowHeight / timelines.length;
    double top = top(row) + place * each;
    return new Band(timelines[place], top, top + each);
  }

  /** The bands of the rows that meet these pixel lines, from the top. */
  public List<Band> bands(double from, double to) {
    List<Band> bands = new ArrayList<>();
    for (int row = Math.max(0, rowAt(from));
        row < rows.size() && top(row) < to;
        row = rowAfter(row)) {
      for (int place = 0; place < rows.get(row).timelines().length; place++) {
        bands.add(band(row, place));
      }
    }
    return bands;
  }

  /** The stacks and counters in the picture, from the top. */
  public List<Subrow> subrows() {
    List<Subrow> shown = new ArrayList<>();
    for (int row = Math.max(0, rowAt(0));
        rows.subrows().height() > 0 && row < rows.size() && top(row) < height;
        row = rowAfter(row)) {
      for (Subrow subrow : rows.subrows().of(row)) {
        Subrow placed = subrow.movedDown((int) Math.round(top(row) + rowHeight));
        if (placed.bottom() > 0 && placed.top() < height) {
          shown.add(placed);
        }
      }
    }
    return shown;
  }

  public Viewport withRange(TimeRange other) {
    return new Viewport(other, width, height, rows, rowHeight, scroll);
  }

  /** Another size. Rows that were fitted to the old height are fitted to the new one. */
  public Viewport resize(int newWidth, int newHeight) {
    return refit(new Viewport(range, newWidth, newHeight, rows, rowHeight, scroll));
  }

  /** Other rows, which are fitted to the height if the old ones were. */
  public Viewport withRows(Rows other) {
    return refit(new Viewport(range, width, height, other, rowHeight, scroll));
  }

  private Viewport refit(Viewport resized) {
    if (rowHeight == readableRows().rowHeight) {
      return resized.readableRows();
    }
    return rowHeight == fitRows().rowHeight ? resized.fitRows() : resized.withRowHeight(rowHeight);
  }

  /** Rows of another height, as near to it as is of use, with the same row on top. */
  public Viewport withRowHeight(double wanted) {
    double least = Math.min(LOWEST_READABLE_ROW, fittingHeight());
    double kept = Math.max(least, Math.min(wanted, 4 * TALLEST_ROW));
    return new Viewport(range, width, height, rows, kept, 0).scrollRows(scrolledRows());
  }

  /** Makes the rows taller by the factor, keeping the one at {@code y} where it is. */
  public Viewport zoomRows(double factor, double y) {
    Viewport other = withRowHeight(rowHeight * factor);
    return other.scrollTo(other.fromRows(inRows(scroll + y)) - y);
  }

  /** All rows in the picture, if need be several to a pixel. */
  public Viewport fitRows() {
    return withRowHeight(Math.min(TALLEST_ROW, fittingHeight()));
  }

  /** Where subrows take all the room, no height fits, and the rows stay readable. */
  private double fittingHeight() {
    double room = height - rows.subrows().height();
    return room < 1 ? LOWEST_READABLE_ROW : room / Math.max(1, rows.size());
  }

  public Viewport scrollTo(double wanted) {
    double kept = Math.max(0, Math.min(wanted, fullHeight() - height));
    return new Viewport(range, width, height, rows, rowHeight, kept);
  }

  /** Magnifies time by the factor, keeping the time at {@code x} where it is. */
  public Viewport zoom(double factor, double x, TimeRange bounds) {
    long length = Math.max(SHORTEST_RANGE, Math.round(range.length() / factor));
    length = Math.min(length, bounds.length());
    return show(time(x) - Math.round(x / width * length), length, bounds);
  }

  /** Moves so many pixels towards later times. */
  public Viewport pan(double pixels, TimeRange bounds) {
    return show(time(pixels), range.length(), bounds);
  }

  /** Shows so many nanoseconds from a time on, or the nearest to that within the bounds. */
  public Viewport show(long from, long length, TimeRange bounds) {
    long kept = Math.min(Math.max(SHORTEST_RANGE, length), bounds.length());
    long start = Math.max(bounds.from(), Math.min(from, bounds.to() - kept));
    return withRange(new TimeRange(start, start + kept));
  }

  /** Moves no more than it takes to see the drawable, and zooms if it is too small or too large. */
  public Viewport reveal(Drawable drawable, TimeRange bounds) {
    long length = drawable.end() - drawable.start();
    double pixels = x(drawable.end()) - x(drawable.start());
    boolean fits = length == 0 || pixels >= LEAST_REVEALED && pixels <= width;
    Viewport moved = this;
    if (!fits || drawable.start() < range.from() || drawable.end() >= range.to()) {
      long shown = fits ? range.length() : Math.min(bounds.length() / 3, length) * 3;
      moved = show(drawable.start() + length / 2 - shown / 2, shown, bounds);
    }
    return moved.revealRow(rows.rowOf(drawable.timeline()));
  }

  /**
   * Shows a stretch of time with room on both sides, in rows tall enough to read. Both timelines
   * come into view if they are near enough or pinned; otherwise only the first does.
   */
  public Viewport framing(TimeRange shown, int first, int second, TimeRange bounds) {
    long room = Math.min(bounds.length(), shown.length() / 2);
    Viewport view =
        show(shown.from() - room, shown.length() + 2 * room, bounds)
            .withRowHeight(Math.max(rowHeight, LOWEST_READABLE_ROW));
    if (view.shows(first) && view.shows(second)) {
      return view;
    }
    int one = rows.rowOf(first);
    int other = rows.rowOf(second);
    int span = Math.abs(one - other) + 2 + view.pinnedRows();
    long free =
        height
            - Math.abs(rows.subrows().heightAbove(one) - rows.subrows().heightAbove(other))
            - rows.subrows().heightAbove(view.pinnedRows());
    if (Math.min(one, other) < view.pinnedRows() || span * LOWEST_READABLE_ROW > free) {
      return view.revealRow(other).revealRow(one);
    }
    view = view.withRowHeight(Math.min(view.rowHeight, (double) free / span));
    return view.scrollTo(
        (view.offset(one) + view.offset(other) + view.rowHeight) / 2
            - (height + view.pinnedHeight()) / 2);
  }

  /** Whether all of the timeline's band is in the picture. */
  public boolean shows(int timeline) {
    Band band = band(timeline);
    return band != null
        && band.bottom() > band.top()
        && band.top() > -0.5
        && band.bottom() < height + 0.5;
  }

  /** Scrolls the row to the middle, unless it is in view or is -1. */
  public Viewport revealRow(int row) {
    double top = offset(row) - shift();
    boolean inView =
        row < pinnedRows() || top > pinnedHeight() - 0.5 && top + rowHeight < height + 0.5;
    return inView ? this : scrollTo(offset(row) + rowHeight / 2 - (height + pinnedHeight()) / 2);
  }
}
