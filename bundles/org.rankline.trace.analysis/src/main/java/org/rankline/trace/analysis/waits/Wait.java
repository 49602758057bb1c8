package org.rankline.trace.analysis.waits;

import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * The part of one call or polling loop in which it waited for another timeline.
 *
 * @param category that of the call, or of the poll that ended the loop
 * @param region the category of the user's innermost region around the call, or -1
 * @param until when the wait ended; it began at {@code enter}
 * @param length less than the time from {@code enter} to {@code until} by any work between polls,
 *     and by pauses
 * @param cause the timeline that it waited for
 * @param awaited when the cause entered the awaited call; after {@code until} if clocks disagree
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
    long length,
    int cause,
    long awaited,
    boolean atMost) {
  /** The call that waited, and the one that it waited for. */
  public Place place(Query query) {
    Drawable call = stateAt(query, timeline, enter, category);
    return new Place(
        call instanceof Drawable.State state && state.end() == leave ? call : loop(query),
        stateAt(query, cause, awaited, -1));
  }

  /** A polling loop, as one state. */
  private Drawable loop(Query query) {
    Cursor poll = query.cursor(timeline, DrawableKind.STATES, new TimeRange(leave - 1, leave + 1));
    int depth = 0;
    while (poll.next()) {
      depth = poll.category() == category ? poll.depth() : depth;
    }
    return new Drawable.State(timeline, category, enter, leave, depth, 0, "");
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
