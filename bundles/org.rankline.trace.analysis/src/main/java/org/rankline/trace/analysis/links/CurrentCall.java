package org.rankline.trace.analysis.links;

import java.util.Arrays;
import org.rankline.trace.index.query.Cursor;

/** The call that a timeline's sweep has reached. Its row in {@link Calls} is made if wanted. */
final class CurrentCall {
  final int timeline;
  final Cursor state;
  Role role;

  private final Calls calls;
  private long[] regionEnds = new long[8];
  private int[] regions = new int[8];
  private int depth;
  private long enter;
  private long row;

  CurrentCall(Calls calls, int timeline, Cursor state) {
    this.calls = calls;
    this.timeline = timeline;
    this.state = state;
  }

  /** The state is a region of the user's. */
  void openRegion() {
    closeRegions(state.start());
    if (depth == regions.length) {
      regions = Arrays.copyOf(regions, 2 * depth);
      regionEnds = Arrays.copyOf(regionEnds, 2 * depth);
    }
    regions[depth] = state.category();
    regionEnds[depth++] = state.end();
  }

  private void closeRegions(long time) {
    while (depth > 0 && regionEnds[depth - 1] <= time) {
      depth--;
    }
  }

  /** The state is a call, which waits from this time if it does: a poll, from its loop's start. */
  void begin(Role newRole, long from) {
    role = newRole;
    enter = from;
    row = Calls.NONE;
  }

  long length() {
    return state.end() - enter;
  }

  boolean hasRow() {
    return row != Calls.NONE;
  }

  long row() {
    if (row == Calls.NONE) {
      row = addRow(enter, state.end(), state.category(), state.start());
    }
    return row;
  }

  /** A row for any call since the last, in the region that is open at a time. */
  long addRow(long from, long to, int category, long time) {
    closeRegions(time);
    return calls.add(timeline, from, to, category, depth == 0 ? -1 : regions[depth - 1]);
  }

  /** The trace does not say all that the call needs. */
  void doubt() {
    calls.doubt(row());
  }
}
