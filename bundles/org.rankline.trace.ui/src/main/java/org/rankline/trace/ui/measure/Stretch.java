package org.rankline.trace.ui.measure;

import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.ui.TraceSession;

/** The time that a view is about: the selected range, or else the visible window. */
record Stretch(TimeRange range, boolean selected, TimeRange extent) {
  static Stretch of(TraceSession session) {
    TimeRange selected = session.selectedRange();
    return new Stretch(
        selected == null ? session.view().range() : selected,
        selected != null,
        session.overview().extent());
  }

  /** In words. The margins that a window has around the run are left out. */
  String describe() {
    long from = Math.max(range.from(), extent.from());
    long to = Math.min(range.to(), extent.to());
    TimeRange told = selected || from >= to ? range : new TimeRange(from, to);
    return (selected ? "Selected range: " : "Visible window: ")
        + Times.instant(told.from())
        + " to "
        + Times.instant(told.to())
        + "  ·  "
        + Times.duration(told.length())
        + " long";
  }
}
