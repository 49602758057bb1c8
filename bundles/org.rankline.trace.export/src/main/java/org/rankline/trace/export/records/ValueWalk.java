package org.rankline.trace.export.records;

import org.rankline.trace.index.query.CounterValues;
import org.rankline.trace.model.TimeRange;

/**
 * Goes through the values of a counter that have time in a range, and the one before them, which
 * says where the first begins.
 */
public final class ValueWalk {
  private final CounterValues values;
  private final long end;
  private long at;

  public ValueWalk(CounterValues values, TimeRange range) {
    this.values = values;
    long last = values.count() - 1;
    boolean meets = range.meets(values.time(0), values.time(last));
    at = Math.max(0, values.firstAfter(range.from()) - 1);
    end = meets ? Math.min(last, values.firstAfter(range.to() - 1)) + 1 : at;
  }

  /** Whether it is at a value. */
  public boolean hasMore() {
    return at < end;
  }

  public void next() {
    at++;
  }

  public long time() {
    return values.time(at);
  }

  public double value() {
    return values.value(at);
  }
}
