package org.rankline.trace.analysis.calltree;

import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.tally.OpenStates;
import org.rankline.trace.model.TimeRange;

/** Goes through a timeline's states, and tells which path of nested states owns each moment. */
final class StateSweep {
  /** Numbers the paths. */
  interface Paths {
    int child(int parent, int category, int site);
  }

  /** Takes what the sweep finds. */
  interface Sink {
    void add(int path, long nanos, long calls);
  }

  private final Paths paths;
  private final Sink sink;
  private final OpenStates open = new OpenStates();

  /** The states that hold the last one whole. One that it outlasts is not its parent. */
  private final OpenStates around = new OpenStates();

  private long now;

  StateSweep(Paths paths, Sink sink, long from) {
    this.paths = paths;
    this.sink = sink;
    now = from;
  }

  /** Sweeps a range, and counts the states that begin at {@code countFrom} or later. */
  static void over(
      Query query, int timeline, TimeRange range, long countFrom, Paths paths, Sink sink) {
    StateSweep sweep = new StateSweep(paths, sink, range.from());
    for (Cursor state = query.cursor(timeline, DrawableKind.STATES, range); state.next(); ) {
      sweep.enter(state, state.start() >= countFrom);
    }
    sweep.advance(range.to());
  }

  /** Takes the next state. */
  void enter(Cursor state, boolean counted) {
    advance(state.start());
    while (around.nextEnd() < state.end() || around.nextEnd() <= state.start()) {
      around.pop();
    }
    int parent = around.size() == 0 ? PathTable.ROOT : around.top();
    int path = paths.child(parent, state.category(), state.site());
    around.push(state.end(), path);
    open.push(state.end(), path);
    if (counted) {
      sink.add(path, 0, 1);
    }
  }

  /** Hands over all time before this. */
  void advance(long time) {
    for (long end = open.nextEnd(); end <= time; end = open.nextEnd()) {
      spend(end);
      open.pop();
    }
    spend(time);
  }

  /** The path that owns the moment that the sweep has come to. */
  int current() {
    return open.size() == 0 ? PathTable.ROOT : open.top();
  }

  private void spend(long until) {
    if (until > now) {
      if (open.size() > 0) {
        sink.add(open.top(), until - now, 0);
      }
      now = until;
    }
  }
}
