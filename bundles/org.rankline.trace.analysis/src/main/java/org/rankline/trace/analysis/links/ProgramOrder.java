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

  private final long size;

  // The states that begin in the current tick; those of no length are the index's last.
  private long first;
  private long count;
  private long instants;
  private long given;

  ProgramOrder(Query query, int timeline) {
    state = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
    size = query.count(timeline, DrawableKind.STATES);
  }

  /** Moves to the next state, if there is one. */
  boolean next() {
    if (given == count) {
      if (first + count == size) {
        return false;
      }
      nextTick();
      if (count == 1) {
        given = 1;
        return true;
      }
    }
    state.stepTo(first + (given < instants ? count - 1 - given : given - instants));
    given++;
    return true;
  }

  private void nextTick() {
    first += count;
    count = 1;
    instants = 0;
    given = 0;
    state.stepTo(first);
    long tick = state.start();
    while (first + count < size && state.startAt(first + count) == tick) {
      count++;
    }
    for (long at = first; count > 1 && at < first + count; at++) {
      state.stepTo(at);
      instants += state.end() == tick ? 1 : 0;
    }
  }
}
