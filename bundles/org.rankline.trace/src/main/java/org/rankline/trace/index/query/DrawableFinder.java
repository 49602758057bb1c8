package org.rankline.trace.index.query;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * Steps through the drawables that pass a test, by start. It looks at ever wider stretches of time,
 * so a step costs about as much as the records that it passes.
 */
public final class DrawableFinder {
  private static final int WIDENING = 8;
  private static final long FIRST_PART = 1 << 18;
  private static final int RECORDS_PER_CHECK = 1 << 14;

  private final Query query;
  private final BitSet timelines;
  private final Set<DrawableKind> kinds;
  private final Predicate<Cursor> test;

  /** Where a drawable stands in the order of the whole trace. */
  public record Place(long start, int timeline, DrawableKind kind, long position) {
    private static final Comparator<Place> ORDER =
        Comparator.comparingLong(Place::start)
            .thenComparingInt(Place::timeline)
            .thenComparing(Place::kind)
            .thenComparingLong(Place::position);

    /** The place before all drawables that start at this time. */
    public static Place before(long time) {
      return new Place(time, -1, DrawableKind.STATES, 0);
    }

    /** The drawable in this place, which a finder has given. */
    public Drawable drawable(Query query) {
      Cursor cursor = query.cursor(timeline, kind, TimeRange.ALL);
      cursor.moveTo(position);
      return cursor.drawable();
    }
  }

  /** A finder in these tables of these timelines. */
  public DrawableFinder(
      Query query, BitSet timelines, Set<DrawableKind> kinds, Predicate<Cursor> test) {
    this.query = query;
    this.timelines = timelines;
    this.kinds = kinds;
    this.test = test;
  }

  /**
   * The nearest match after or before a place; past the trace's end it goes on at the other end.
   */
  public Optional<Place> step(Place from, boolean forward, Progress progress) {
    TimeRange extent = query.overview().extent();
    Place otherEnd = Place.before(forward ? extent.from() : extent.to() + 1);
    return nearest(from, forward, progress).or(() -> nearest(otherEnd, forward, progress));
  }

  private Optional<Place> nearest(Place from, boolean forward, Progress progress) {
    TimeRange extent = query.overview().extent();
    long edge = forward ? from.start : from.start + 1;
    long width = extent.length() / FIRST_PART + 1;
    while (forward ? edge <= extent.to() : edge > extent.from()) {
      long next =
          forward
              ? edge + Math.min(width, extent.to() + 1 - edge)
              : edge - Math.min(width, edge - extent.from());
      TimeRange stretch = new TimeRange(Math.min(edge, next), Math.max(edge, next));
      Place found =
          nearestIn(stretch, from, forward ? Place.ORDER : Place.ORDER.reversed(), progress);
      if (found != null) {
        return Optional.of(found);
      }
      edge = next;
      width = Math.min(width, Long.MAX_VALUE / WIDENING) * WIDENING;
    }
    return Optional.empty();
  }

  private @Nullable Place nearestIn(
      TimeRange stretch, Place from, Comparator<Place> order, Progress progress) {
    Place best = null;
    int seen = 0;
    for (int line = timelines.nextSetBit(0); line >= 0; line = timelines.nextSetBit(line + 1)) {
      progress.checkCancelled();
      for (DrawableKind kind : kinds) {
        Cursor cursor = query.cursor(line, kind, stretch);
        while (cursor.next()) {
          if (++seen % RECORDS_PER_CHECK == 0) {
            progress.checkCancelled();
          }
          if (cursor.start() >= stretch.from() && test.test(cursor)) {
            Place place = new Place(cursor.start(), line, kind, cursor.position());
            if (order.compare(place, from) > 0
                && (best == null || order.compare(place, best) < 0)) {
              best = place;
            }
          }
        }
      }
    }
    return best;
  }
}
