package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/**
 * Finds the one-sided calls that stood still until their target entered MPI, as they do where the
 * library needs the target's help.
 */
final class Targets implements Closeable {
  private static final int CALL = 0;
  private static final int TARGET = 1;
  private static final int BYTES = 2;

  /** A target that makes more calls than these during one was not away. */
  private static final int MOST_CALLS = 256;

  private final Query query;
  private final Links links;
  private final GrowingRows rows;

  Targets(Query query, Links links) {
    this.query = query;
    this.links = links;
    rows = new GrowingRows(query, BYTES + 1);
  }

  /** The call works on this target, with at most so many bytes. */
  void add(CurrentCall call, int target, long bytes) {
    if (target != links.process(call.timeline) && call.length() >= Release.SHORTEST) {
      rows.add(call.row(), target, bytes);
    }
  }

  void match(Progress progress) {
    for (long row = 0; row < rows.size(); row++) {
      progress.checkCancelled();
      int rank = links.ranks.find((int) rows.get(row, TARGET));
      if (rank >= 0) {
        charge(rows.get(row, CALL), rank, rows.get(row, BYTES));
      }
    }
  }

  /** Looks for the end of the target's last long absence from MPI during the call. */
  private void charge(long call, int rank, long bytes) {
    long enter = links.calls.enter(call);
    long leave = links.calls.leave(call);
    long entry = Long.MAX_VALUE;
    int cause = -1;
    for (int timeline : links.ranks.threads(rank).toArray()) {
      long back = comeback(timeline, enter, leave);
      if (back < entry) {
        entry = back;
        cause = timeline;
      }
    }
    if (cause >= 0 && Release.isEvident(enter, entry, leave, bytes)) {
      links.calls.waits(call, WaitPattern.LATE_TARGET, entry, cause, false);
    }
  }

  /**
   * When the thread entered MPI after an absence of more than half of this time. It is the start if
   * it made calls and had no such absence, and the greatest time if it made none.
   */
  private long comeback(int timeline, long from, long to) {
    Cursor state = query.cursor(timeline, DrawableKind.STATES, new TimeRange(from, to));
    long away = from;
    int calls = 0;
    while (calls < MOST_CALLS && state.next()) {
      if (links.roles.of(state.category()).isMpi()) {
        if (state.start() - away > (to - from) / 2) {
          return state.start();
        }
        away = Math.max(away, state.end());
        calls++;
      }
    }
    return calls == 0 ? Long.MAX_VALUE : from;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
