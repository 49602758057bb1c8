package org.rankline.trace.analysis.waits;

import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * The part of one call in which it waited for another timeline.
 *
 * @param region the category of the user's innermost region around the call, or -1
 * @param until when the wait ended; it began at {@code enter}
 * @param cause the timeline that it waited for
 * @param atMost whether it is only an upper bound
 */
public record Wait(
    WaitPattern pattern,
    int timeline,
    int category,
    int region,
    long enter,
    long until,
    long leave,
    int cause,
    boolean atMost) {
  public long length() {
    return until - enter;
  }

  /** The call that waited, and the one that it waited for. */
  public Place place(Query query) {
    return new Place(stateAt(query, timeline, enter, category), stateAt(query, cause, until, -1));
  }

  /** The innermost state that begins at this time, of this category unless that is -1; or null. */
  private static Drawable stateAt(Query query, int timeline, long start, int category) {
    Roles roles = new Roles(query.overview());
    Cursor state = query.cursor(timeline, DrawableKind.STATES, new TimeRange(start, start + 1));
    while (state.next()) {
      if (state.start() == start
          && (category < 0 ? roles.of(state.category()).isMpi() : state.category() == category)) {
        return state.drawable();
      }
    }
    return null;
  }
}
