package org.rankline.trace.ui.measure;

import org.rankline.trace.TimeRange;
import org.rankline.trace.Times;
import org.rankline.trace.ui.TraceSession;

/** The time that a view is about: the selected range, or else the visible window. */
record Stretch(TimeRange range, boolean selected) {
  static Stretch of(TraceSession session) {
    TimeRange selected = session.selectedRange();
    return new Stretch(selected == null ? session.view().range() : selected, selected != null);
  }

  String describe() {
    return (selected ? "Selected range: " : "Visible window: ")
        + Times.instant(range.from())
        + " to "
        + Times.instant(range.to())
        + "  ·  "
        + Times.duration(range.length())
        + " long";
  }
}
