package org.rankline.trace.analysis.clock;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;

/**
 * The controlled logical clock: visits the points in causal order, and lets a clock jump ahead
 * where it would receive too soon. The points that a clock has at one time, an <em>instant</em>,
 * move as one, so that calls which touch go on touching.
 */
final class ForwardPass {
  // The notes of a link.
  private static final int UNSENT = 0;
  private static final int LATEST = 1;

  /** The first of the clocks that wait for it. */
  private static final int WAITER = 2;

  /** The first of its sends; the spare word of each names the next. */
  private static final int SEND = 3;

  private static final int NOBODY = -1;

  private final Points points;
  private final long[] offsets;
  private final Progress progress;
  private final Deque<Integer> ready = new ArrayDeque<>();
  private final BitSet unfinished = new BitSet();

  /** The waiting clocks that also send at the instant at which they wait. */
  private final BitSet tied = new BitSet();

  // By clock: the first point of its instant, the receive that it waits at, and its last jump.
  private final long[] at;
  private final long[] waitingAt;
  private final int[] nextWaiter;
  private final int[] previousWaiter;
  private final long[] jumpTime;
  private final long[] jumpShift;

  ForwardPass(Points points, long[] offsets, Progress progress) {
    this.points = points;
    this.offsets = offsets;
    this.progress = progress;
    at = points.firsts();
    waitingAt = points.firsts();
    nextWaiter = new int[at.length];
    previousWaiter = new int[at.length];
    jumpTime = new long[at.length];
    jumpShift = new long[at.length];
  }

  /** Gives each point its shift, and returns how many receives it dropped to break cycles. */
  long run() {
    points.resetNotes(0, Long.MIN_VALUE, NOBODY, Points.NONE);
    points.forEach(
        progress,
        (clock, point) -> {
          if (points.sends(point)) {
            long link = points.link(point);
            points.setNote(link, UNSENT, points.note(link, UNSENT) + 1);
            points.setSpare(point, points.note(link, SEND));
            points.setNote(link, SEND, point);
          }
        });
    unfinished.set(0, at.length);
    unfinished.stream().forEach(ready::add);
    long dropped = 0;
    while (!unfinished.isEmpty()) {
      progress.checkCancelled();
      if (!ready.isEmpty()) {
        advance(ready.poll());
      } else if (!passTogether()) {
        breakCycle();
        dropped++;
      }
    }
    return dropped;
  }

  private void advance(int clock) {
    while (at[clock] < points.end(clock)) {
      if (at[clock] % Points.CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      long end = instantEnd(clock);
      waitingAt[clock] = firstUnmet(waitingAt[clock], end);
      if (waitingAt[clock] < end) {
        suspend(clock, end);
        return;
      }
      pass(clock, end, neededShift(clock, end));
    }
    unfinished.clear(clock);
  }

  private long instantEnd(int clock) {
    long end = waitingAt[clock] + 1;
    while (end < points.end(clock) && points.time(end) == points.time(at[clock])) {
      end++;
    }
    return end;
  }

  /** The first receive whose link lacks a send, or else the end. */
  private long firstUnmet(long from, long end) {
    long point = from;
    while (point < end && !(points.waits(point) && points.note(points.link(point), UNSENT) > 0)) {
      point++;
    }
    return point;
  }

  private long faded(int clock) {
    return Clocks.fade(jumpShift[clock], points.time(at[clock]) - jumpTime[clock]);
  }

  private long neededShift(int clock, long end) {
    long time = points.time(at[clock]) + offsets[clock];
    long latest = time + faded(clock);
    for (long point = at[clock]; point < end; point++) {
      if (points.waits(point)) {
        latest = Math.max(latest, points.note(points.link(point), LATEST));
      }
    }
    return latest - time;
  }

  /** Tells the instant's links when it sends, and returns whether that is news to one. */
  private boolean announce(int clock, long end, long shift) {
    long time = points.time(at[clock]) + offsets[clock] + shift;
    boolean later = false;
    for (long point = at[clock]; point < end; point++) {
      if (points.sends(point) && time > points.note(points.link(point), LATEST)) {
        points.setNote(points.link(point), LATEST, time);
        later = true;
      }
    }
    return later;
  }

  private void pass(int clock, long end, long shift) {
    if (shift > faded(clock)) {
      jumpTime[clock] = points.time(at[clock]);
      jumpShift[clock] = shift;
    }
    announce(clock, end, shift);
    for (long point = at[clock]; point < end; point++) {
      long link = points.link(point);
      if (points.sends(point)) {
        points.setNote(link, UNSENT, points.note(link, UNSENT) - 1);
        while (points.note(link, UNSENT) == 0 && points.note(link, WAITER) != NOBODY) {
          resume((int) points.note(link, WAITER));
        }
      }
      points.setShift(point, shift);
    }
    at[clock] = end;
    waitingAt[clock] = end;
  }

  private void suspend(int clock, long end) {
    long link = points.link(waitingAt[clock]);
    nextWaiter[clock] = (int) points.note(link, WAITER);
    previousWaiter[clock] = NOBODY;
    if (nextWaiter[clock] != NOBODY) {
      previousWaiter[nextWaiter[clock]] = clock;
    }
    points.setNote(link, WAITER, clock);
    for (long point = at[clock]; point < end && !tied.get(clock); point++) {
      tied.set(clock, points.sends(point));
    }
  }

  private void resume(int clock) {
    if (previousWaiter[clock] == NOBODY) {
      points.setNote(points.link(waitingAt[clock]), WAITER, nextWaiter[clock]);
    } else {
      nextWaiter[previousWaiter[clock]] = nextWaiter[clock];
    }
    if (nextWaiter[clock] != NOBODY) {
      previousWaiter[nextWaiter[clock]] = previousWaiter[clock];
    }
    tied.clear(clock);
    ready.add(clock);
  }

  /**
   * On a coarse clock an exchange or a barrier can take no time, so that instants wait for each
   * other and yet nothing is wrong. Passes those that wait for nothing else, if there are any.
   */
  private boolean passTogether() {
    List<Integer> clocks = new ArrayList<>(tied.stream().boxed().toList());
    clocks.forEach(clock -> countSends(clock, -1));
    while (clocks.removeIf(this::withdraws)) {
      progress.checkCancelled();
      Collections.reverse(clocks);
    }
    clocks.forEach(clock -> countSends(clock, 1));
    for (boolean moved = true; moved; Collections.reverse(clocks)) {
      progress.checkCancelled();
      moved = false;
      for (int clock : clocks) {
        long end = instantEnd(clock);
        moved |= announce(clock, end, neededShift(clock, end));
      }
    }
    clocks.forEach(this::resume);
    for (int clock : clocks) {
      long end = instantEnd(clock);
      pass(clock, end, neededShift(clock, end));
    }
    return !clocks.isEmpty();
  }

  /** Takes back the sends of a clock that would wait even so. */
  private boolean withdraws(int clock) {
    long end = instantEnd(clock);
    boolean waits = firstUnmet(waitingAt[clock], end) < end;
    if (waits) {
      countSends(clock, 1);
    }
    return waits;
  }

  private void countSends(int clock, int change) {
    for (long point = at[clock], end = instantEnd(clock); point < end; point++) {
      if (points.sends(point)) {
        long link = points.link(point);
        points.setNote(link, UNSENT, points.note(link, UNSENT) + change);
      }
    }
  }

  /** Follows who waits for whom into a cycle, and drops the receive there that is most too soon. */
  private void breakCycle() {
    Map<Integer, Long> awaited = new HashMap<>();
    int clock = unfinished.nextSetBit(0);
    while (!awaited.containsKey(clock)) {
      awaited.put(clock, missingSend(clock));
      clock = points.clockOfPoint(awaited.get(clock));
    }
    int worst = clock;
    long most = Long.MIN_VALUE;
    for (Long send = awaited.remove(clock); send != null; send = awaited.remove(clock)) {
      long early = points.time(send) - points.time(waitingAt[clock]);
      if (early > most) {
        most = early;
        worst = clock;
      }
      clock = points.clockOfPoint(send);
    }
    points.drop(waitingAt[worst]);
    resume(worst);
  }

  /** A send that the clock waits for; if possible, one that lies beyond its own clock's instant. */
  private long missingSend(int clock) {
    long link = points.link(waitingAt[clock]);
    long missing = Points.NONE;
    for (long send = points.note(link, SEND); send != Points.NONE; send = points.spare(send)) {
      int sender = points.clockOfPoint(send);
      if (send >= at[sender]) {
        if (points.time(send) > points.time(at[sender])) {
          return send;
        }
        missing = missing == Points.NONE || sender != clock ? send : missing;
      }
    }
    return missing;
  }
}
