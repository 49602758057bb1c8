package org.rankline.trace.service.view;

import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Viewport;

/** A {@link Viewport} without its rows, so that its size does not grow with the number of ranks. */
public record ViewSettings(
    TimeRange range, int width, int height, RowArrangement rows, double rowHeight, double scroll) {
  /** Those of a view whose rows come from this arrangement. */
  public static ViewSettings of(Viewport view, RowArrangement rows) {
    return new ViewSettings(
        view.range(), view.width(), view.height(), rows, view.rowHeight(), view.scroll());
  }

  /** The view, given the rows of its arrangement. */
  public Viewport toViewport(Rows arranged) {
    return new Viewport(range, width, height, arranged, rowHeight, scroll);
  }
}
