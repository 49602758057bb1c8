package org.rankline.trace.analysis.calltree;

import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** Tells on which call paths a timeline spent a range. */
interface TimeSource {
  /** Takes a path's own time. The same path may come again. */
  interface Sink {
    /** The time is an estimate if {@code samples} is not 0, and else exact. */
    void add(int path, long nanos, long samples, long calls);
  }

  /** Gives no moment twice. Estimates are cut down if they would exceed {@code room} in all. */
  void read(Query query, int timeline, TimeRange range, long room, Sink sink);
}
