package org.rankline.trace.analysis.links;

import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/**
 * A timeline's states in the order in which they were entered. The index has another where a coarse
 * clock gives calls no length: it puts them after what followed them in the same tick.
 */
final class ProgramOrder {
  /** At the current state. */
  final Cursor state;

  private final Cursor ahead;
  private boolean more;

  // The states that begin in the current tick; those of no length are the index's last.
  private long first;
  private long count;
  private long instants;
  private long given;

  ProgramOrder(Query query, int timeline) {
    state = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
    ahead = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
    more = ahead.next();
  }

  /** Moves to the next state, if there is one. */
  boolean next() {
    if (given == count) {
      if (!more) {
        return false;
      }
      nextTick();
    }
    state.moveTo(first + (given < instants ? count - 1 - given : given - instants));
    given++;
    return true;
  }

  private void nextTick() {
    long tick = ahead.start();
    first = ahead.position();
    count = 0;
    instants = 0;
    given = 0;
    do {
      count++;
      instants += ahead.end() == tick ? 1 : 0;
      more = ahead.next();
    } while (more && ahead.start() == tick);
  }
}
