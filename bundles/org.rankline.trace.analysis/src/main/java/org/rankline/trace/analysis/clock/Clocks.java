package org.rankline.trace.analysis.clock;

import java.util.BitSet;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Retiming;

/** The repaired time of any moment, from the offsets and the shifts of the points around it. */
final class Clocks implements Retiming {
  /** A shift loses a nanosecond in so many: gamma is 0.99999. */
  private static final long FADE = 100_000;

  /** Ahead of a jump, a shift gains a nanosecond in so many. */
  private static final long RAMP = 100;

  private static final int BOUND = 0;

  private final Points points;
  private final long[] offsets;
  private final BitSet jumping = new BitSet();

  /** By clock: where the last search ended. */
  private final long[] near;

  private long largestShift;
  private long violations;

  /** The points must have their shifts from the forward pass. */
  Clocks(Points points, long[] offsets) {
    this.points = points;
    this.offsets = offsets;
    near = points.firsts();
  }

  /** What is left of a shift after some time. */
  static long fade(long shift, long elapsed) {
    return shift == 0 ? 0 : Math.max(0, shift - elapsed / FADE);
  }

  /**
   * The backward pass: spreads each jump over the time before it, as far as the sends there let.
   */
  void spreadJumps(Progress progress) {
    points.resetNotes(Long.MAX_VALUE);
    points.forEach(
        progress,
        (clock, point) -> {
          if (points.shift(point) > 0) {
            jumping.set(clock);
          }
          if (points.waits(point)) {
            long link = points.link(point);
            points.setNote(link, BOUND, Math.min(points.note(link, BOUND), repaired(clock, point)));
          }
        });
    for (int clock : jumping.stream().toArray()) {
      progress.checkCancelled();
      planRamps(clock);
      applyRamps(clock);
    }
  }

  /** Going back, notes for each instant the shift that the later ones want and its sends allow. */
  private void planRamps(int clock) {
    long wanted = 0;
    long later = points.time(points.end(clock) - 1);
    for (long end = points.end(clock), from; end > points.first(clock); end = from) {
      long time = points.time(end - 1);
      long unshifted = time + offsets[clock];
      long repaired = unshifted + wanted - (later - time) / RAMP;
      for (from = end; from > points.first(clock) && points.time(from - 1) == time; from--) {
        if (points.sends(from - 1)) {
          repaired = Math.min(repaired, points.note(points.link(from - 1), BOUND));
        }
      }
      wanted = Math.max(points.shift(from), repaired - unshifted);
      later = time;
      for (long point = from; point < end; point++) {
        points.setSpare(point, wanted);
      }
    }
  }

  /** After a send that holds a ramp down, it rises no faster; the rest stays a jump. */
  private void applyRamps(int clock) {
    points.setShift(points.first(clock), points.spare(points.first(clock)));
    for (long point = points.first(clock) + 1; point < points.end(clock); point++) {
      long reach = points.shift(point - 1) + (points.time(point) - points.time(point - 1)) / RAMP;
      points.setShift(point, Math.max(points.shift(point), Math.min(points.spare(point), reach)));
    }
  }

  private long repaired(int clock, long point) {
    return points.time(point) + offsets[clock] + points.shift(point);
  }

  /** Counts the receives that still come before a send, and finds the largest shift. */
  Repair sumUp(long before, long dropped, Progress progress) {
    points.resetNotes(Long.MIN_VALUE);
    points.forEach(
        progress,
        (clock, point) -> {
          long moved = Math.max(-offsets[clock], offsets[clock] + points.shift(point));
          largestShift = Math.max(largestShift, moved);
          if (points.sends(point)) {
            long link = points.link(point);
            points.setNote(link, BOUND, Math.max(points.note(link, BOUND), repaired(clock, point)));
          }
        });
    points.forEach(
        progress,
        (clock, point) -> {
          if (!points.sends(point)
              && repaired(clock, point) < points.note(points.link(point), BOUND)) {
            violations++;
          }
        });
    return new Repair(before, violations, largestShift, dropped);
  }

  @Override
  public long time(int timeline, long recorded) {
    int clock = points.clockOfTimeline(timeline);
    return recorded + offsets[clock] + (jumping.get(clock) ? shift(clock, recorded) : 0);
  }

  private long shift(int clock, long time) {
    long next = firstAfter(clock, time);
    long ramp =
        next == points.end(clock) ? 0 : points.shift(next) - (points.time(next) - time) / RAMP;
    if (next == points.first(clock)) {
      return Math.max(0, ramp);
    }
    long last = points.shift(next - 1);
    long elapsed = time - points.time(next - 1);
    return Math.max(fade(last, elapsed), Math.min(ramp, last + elapsed / RAMP));
  }

  /** The clock's first point after this time, or its end. Most searches end near the last. */
  private long firstAfter(int clock, long time) {
    long low = near[clock];
    long high = low;
    for (long step = 1; low > points.first(clock) && points.time(low - 1) > time; step *= 2) {
      high = low - 1;
      low = Math.max(points.first(clock), low - step);
    }
    for (long step = 1; high < points.end(clock) && points.time(high) <= time; step *= 2) {
      low = high + 1;
      high = Math.min(points.end(clock), high + step);
    }
    while (low < high) {
      long middle = low + high >>> 1;
      if (points.time(middle) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    near[clock] = low;
    return low;
  }
}
