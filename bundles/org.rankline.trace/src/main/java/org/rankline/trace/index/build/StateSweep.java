package org.rankline.trace.index.build;

import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.tally.OpenStates;
import org.rankline.trace.index.tally.Tallies;
import org.rankline.trace.model.Limits;

/** Walks through a timeline's states by start, and gives each moment to those that are open. */
final class StateSweep {
  /** Pictures look no further out than this for what shows through a hidden state. */
  private static final int INNERMOST = 32;

  private final CategoryPairs edges;
  private final Tallies tallies;
  private final OpenStates open = new OpenStates();
  private long now;

  // By category: how many are open, since when unaccounted, and the edge of the outermost.
  private final int[] openCount;
  private final long[] since;
  private final int[] outermost;

  /** The categories that have an open state. */
  private final int[] active;

  private int activeCount;

  StateSweep(int categories, CategoryPairs edges, Tallies tallies) {
    this.edges = edges;
    this.tallies = tallies;
    openCount = new int[categories];
    since = new long[categories];
    outermost = new int[categories];
    active = new int[categories];
  }

  /**
   * Counts and opens a state, and returns how many others are open.
   *
   * @param next a time before which no other state begins and nothing is cut
   */
  int begin(int category, long start, long end, long next) {
    if (open.nextEnd() <= start) {
      closeUntil(start);
    }
    passTo(start);
    int depth = open.size();
    int edge =
        edges.of(category, depth == 0 ? IndexLayout.NO_CATEGORY : edges.category(open.top()));
    if (end <= next && end <= open.nextEnd() && depth < INNERMOST && openCount[category] == 0) {
      // Most states hold no other, and need not be opened. Deep ones are, to meet the limits.
      tallies.addChildless(edge, end - start);
      now = end;
      return depth;
    }
    tallies.addLength(edge, end - start);
    open.push(end, edge);
    if (openCount[category]++ == 0) {
      if (activeCount == Limits.OPEN_CATEGORIES) {
        throw new Limits.Exceeded(
            Limits.OPEN_CATEGORIES, "categories open at once on one timeline");
      }
      since[category] = start;
      outermost[category] = edge;
      active[activeCount++] = category;
    }
    return depth;
  }

  /**
   * Accounts for the time up to {@code time}, also that of the states which go on: of all of them
   * where an exact node ends, and elsewhere of the innermost.
   */
  void cut(long time, boolean exact) {
    closeUntil(time);
    passTo(time);
    for (int i = exact ? 0 : Math.max(0, activeCount - INNERMOST); i < activeCount; i++) {
      include(active[i]);
    }
  }

  private void closeUntil(long time) {
    for (long end = open.nextEnd(); end <= time; end = open.nextEnd()) {
      tallies.addTime(open.top(), Tallies.EXCLUSIVE, end - now);
      now = end;
      int category = edges.category(open.pop());
      if (--openCount[category] == 0) {
        include(category);
        int at = --activeCount;
        while (active[at] != category) {
          at--;
        }
        active[at] = active[activeCount];
      }
    }
  }

  private void passTo(long time) {
    if (open.size() > 0) {
      tallies.addTime(open.top(), Tallies.EXCLUSIVE, time - now);
    }
    now = time;
  }

  private void include(int category) {
    tallies.addTime(outermost[category], Tallies.INCLUSIVE, now - since[category]);
    since[category] = now;
  }
}
