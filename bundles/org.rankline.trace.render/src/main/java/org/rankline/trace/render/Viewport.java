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
    return withRowHeight(Math.max(LOWEST_READABLE_ROW, fitRows().rowHeight));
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

  public long time(double x) {
    return range.from() + Math.round(x * range.length() / width);
  }

  /** How many rows stay in place: the pinned ones, as far as they leave room for the others. */
  int pinnedRows() {
    return rows.pinned() == 0
        ? 0
        : Math.min(rows.pinned(), (int) (MOST_PINNED * height / rowHeight));
  }

  public double pinnedHeight() {
    return pinnedRows() * rowHeight;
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
    return pinnedRows() == 0 ? 0 : (int) Math.ceil(scroll / rowHeight - 1e-6);
  }

  /** How many pixels the rows that are not pinned have moved up. */
  public double shift() {
    return pinnedRows() == 0 ? scroll : coveredRows() * rowHeight;
  }

  /** Where a row begins. One behind the pinned rows begins and ends at their lower edge. */
  public double top(int row) {
    int pinned = pinnedRows();
    if (pinned == 0) {
      return row * rowHeight - scroll;
    }
    return (row < pinned ? row : Math.max(pinned, row - coveredRows())) * rowHeight;
  }

  /** The row that is drawn below this one. */
  public int rowAfter(int row) {
    return row + 1 == pinnedRows() ? row + 1 + coveredRows() : row + 1;
  }

  /** The row at this height, which may be before the first or after the last. */
  public int rowAt(double y) {
    int pinned = pinnedRows();
    if (pinned == 0) {
      return (int) Math.floor((y + scroll) / rowHeight);
    }
    int place = (int) Math.floor(y / rowHeight);
    return place < pinned ? place : place + coveredRows();
  }

  /** The height of all rows. */
  public double fullHeight() {
    return rows.size() * rowHeight;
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
    double least = Math.min(LOWEST_READABLE_ROW, (double) height / Math.max(1, rows.size()));
    double kept = Math.max(least, Math.min(wanted, 4 * TALLEST_ROW));
    return new Viewport(range, width, height, rows, kept, 0).scrollTo(scroll / rowHeight * kept);
  }

  /** Makes the rows taller by the factor, keeping the one at {@code y} where it is. */
  public Viewport zoomRows(double factor, double y) {
    Viewport other = withRowHeight(rowHeight * factor);
    return other.scrollTo((scroll + y) / rowHeight * other.rowHeight - y);
  }

  /** All rows in the picture, if need be several to a pixel. */
  public Viewport fitRows() {
    return withRowHeight(Math.min(TALLEST_ROW, (double) height / Math.max(1, rows.size())));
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
    if (Math.min(one, other) < view.pinnedRows() || span * LOWEST_READABLE_ROW > height) {
      return view.revealRow(other).revealRow(one);
    }
    view = view.withRowHeight(Math.min(view.rowHeight, (double) height / span));
    return view.scrollTo(
        (one + other + 1) / 2.0 * view.rowHeight - (height + view.pinnedHeight()) / 2);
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
    double top = row * rowHeight - shift();
    boolean inView =
        row < pinnedRows() || top > pinnedHeight() - 0.5 && top + rowHeight < height + 0.5;
    return inView ? this : scrollTo((row + 0.5) * rowHeight - (height + pinnedHeight()) / 2);
  }
}
