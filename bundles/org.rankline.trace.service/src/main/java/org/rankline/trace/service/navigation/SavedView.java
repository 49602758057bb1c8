package org.rankline.trace.service.navigation;

import org.jspecify.annotations.Nullable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Viewport;

/**
 * A view, apart from its size in pixels.
 *
 * @param range null for the whole trace
 * @param rowHeight in pixels, or {@link #READABLE} or {@link #FITTED}
 * @param topRow the rows that have scrolled away
 * @param rows the text of the rows' arrangement
 */
public record SavedView(@Nullable TimeRange range, double rowHeight, double topRow, String rows) {
  static final double READABLE = 0;
  static final double FITTED = -1;
  public static final SavedView DEFAULT = new SavedView(null, READABLE, 0, "");

  /** What there is to remember of a view. */
  public static SavedView of(Viewport view, TimeRange bounds, String rows) {
    double height = view.rowHeight();
    if (height == view.readableRows().rowHeight()) {
      height = READABLE;
    } else if (height == view.fitRows().rowHeight()) {
      height = FITTED;
    }
    TimeRange range = view.range().equals(bounds) ? null : view.range();
    return new SavedView(range, height, view.scrolledRows(), rows);
  }

  /** The view with this range, row height and scroll, as far as the trace still has them. */
  public Viewport applyTo(Viewport view, TimeRange bounds) {
    Viewport sized =
        rowHeight > 0
            ? view.withRowHeight(rowHeight)
            : rowHeight == FITTED ? view.fitRows() : view.readableRows();
    TimeRange shown = range != null && bounds.meets(range.from(), range.to()) ? range : bounds;
    return sized.scrollRows(topRow).show(shown.from(), shown.length(), bounds);
  }
}
