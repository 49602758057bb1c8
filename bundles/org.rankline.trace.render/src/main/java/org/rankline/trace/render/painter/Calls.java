package org.rankline.trace.render.painter;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.DownsampledTable;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/** Where a timeline is in MPI, hidden or not. A sample says nothing of those times. */
final class Calls {
  /** How many states before a time are looked at for a call. */
  private static final int LOOK_BACK = 4;

  private static final int HALVES_LOOKED_AT = 256;
  private static final int GRAIN = 8;

  private final Query query;
  private final Viewport view;
  private final Look look;
  private final int timeline;
  private final Cursor cursor;
  private long following = Long.MIN_VALUE;
  private boolean found;

  Calls(Query query, Viewport view, Look look, int timeline) {
    this.query = query;
    this.view = view;
    this.look = look;
    this.timeline = timeline;
    cursor = query.cursor(timeline, DrawableKind.STATES, view.range());
  }

  /** Moves to the last call that began by this time, if any. Times must not go back. */
  private boolean seek(long time) {
    if (time >= following) {
      long after = cursor.startsBefore(time + 1);
      boolean last = after == query.count(timeline, DrawableKind.STATES);
      following = last ? Long.MAX_VALUE : cursor.startAt(after);
      found = false;
      for (long at = after - 1; !found && at >= Math.max(0, after - LOOK_BACK); at--) {
        cursor.moveTo(at);
        found = look.isCall(cursor.category());
      }
    }
    return found;
  }

  /** Whether a call is open at this time; {@link #cursor} is then on it. */
  boolean isOpenAt(long time) {
    return seek(time) && cursor.end() > time;
  }

  Cursor cursor() {
    return cursor;
  }

  /** When the last call before this time ended, or the least long. */
  long endBefore(long time) {
    return seek(time) ? Math.min(time, cursor.end()) : Long.MIN_VALUE;
  }

  /** For each column, the part of its time that is in calls. */
  float[] cover() {
    BitSet others = new BitSet();
    for (int category = 0; category < look.categories().size(); category++) {
      others.set(category, !look.isCall(category));
    }
    DownsampledTable sketch =
        query
            .sketcher(view.range(), view.width(), others)
            .grain(GRAIN)
            .sketch(timeline, DrawableKind.STATES);
    float[] cover = new float[view.width()];
    for (int i = 0; i < sketch.shares; i++) {
      for (int x = sketch.shareCells[i]; x < sketch.shareCells[i] + sketch.shareWidths[i]; x++) {
        cover[x] = Math.min(1, cover[x] + sketch.shareAmounts[i]);
      }
    }
    for (int i = 0; i < sketch.states; i++) {
      Arrays.fill(cover, view.columnWithin(sketch.starts[i]), view.columnWithin(sketch.ends[i]), 1);
    }
    return cover;
  }

  /** A cursor on the call that the timeline's records end in, if they do. */
  Optional<Cursor> unfinished() {
    Cursor halves = query.cursor(timeline, DrawableKind.LOOSE, view.range());
    long all = query.count(timeline, DrawableKind.LOOSE);
    for (long at = all - 1; at >= Math.max(0, all - HALVES_LOOKED_AT); at--) {
      halves.moveTo(at);
      if (halves.oddity() == Oddity.UNFINISHED_STATE && look.isCall(halves.category())) {
        boolean last =
            cursor.startsBefore(halves.start() + 1) == query.count(timeline, DrawableKind.STATES);
        return last ? Optional.of(halves) : Optional.empty();
      }
    }
    return Optional.empty();
  }
}
