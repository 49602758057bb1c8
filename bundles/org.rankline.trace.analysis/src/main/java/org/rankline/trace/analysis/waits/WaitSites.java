package org.rankline.trace.analysis.waits;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/** Works out the site of each wait's call, in the order of the waits. */
final class WaitSites {
  private static final int CHECK_EVERY = 1 << 14;

  private WaitSites() {}

  /** That of a polling loop is its last poll's. */
  static void write(Query query, Waits waits, MappedLongs.Sink sink, Progress progress)
      throws IOException {
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      Cursor state = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
      boolean more = state.next();
      for (long wait = waits.first(timeline); wait < waits.end(timeline); wait++) {
        if (wait % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        long leave = waits.leave(wait);
        int category = waits.category(wait);
        while (more && state.start() <= leave && !isCall(state, category, leave)) {
          more = state.next();
        }
        sink.add(more && isCall(state, category, leave) ? state.site() : 0);
      }
    }
  }

  private static boolean isCall(Cursor state, int category, long leave) {
    return state.end() == leave && state.category() == category;
  }
}
