package org.rankline.trace.analysis.clock;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;

/** What the traffic between pairs of clocks says of their offsets. */
final class Demands {
  /** About so many pairs are kept. What the others demand is left to the forward pass. */
  private static final int MOST_PAIRS = 1 << 18;

  private static final int LEAST_PARTNERS = 4;

  // The notes of a link: its latest send, and one receive, on the same clock if there is one.
  private static final int SENDER = 0;
  private static final int SENT = 1;
  private static final int RECEIVER = 2;
  private static final int RECEIVED = 3;

  /** The offset of clock b less that of a, which is the lower clock, must lie within bounds. */
  static final class Pair {
    final int a;
    final int b;
    long least = Long.MIN_VALUE;
    long most = Long.MAX_VALUE;

    Pair(int a, int b) {
      this.a = a;
      this.b = b;
    }

    boolean isTwoWay() {
      return least != Long.MIN_VALUE && most != Long.MAX_VALUE;
    }

    /** By how much this difference of offsets misses the bounds. */
    long miss(long difference) {
      return Math.max(
          difference < least ? least - difference : 0, difference > most ? difference - most : 0);
    }
  }

  private final Points points;
  private final Map<Long, Pair> pairs = new HashMap<>();
  private final int[] partners;
  private final int quota;
  private boolean unmet;

  Demands(Points points) {
    this.points = points;
    partners = new int[points.clocks()];
    quota = Math.max(LEAST_PARTNERS, MOST_PAIRS / partners.length);
  }

  /** By their clocks. */
  List<Pair> pairs() {
    List<Pair> all = new ArrayList<>(pairs.values());
    all.sort(Comparator.<Pair>comparingInt(pair -> pair.a).thenComparingInt(pair -> pair.b));
    return all;
  }

  /**
   * Adds the demands of all messages, and of each collective those to and from the member that
   * enters last under these offsets. Returns whether the offsets fail one that is new.
   */
  boolean gather(long[] offsets, Progress progress) {
    unmet = false;
    points.resetNotes(Points.NONE, 0, Points.NONE);
    points.forEach(progress, (clock, point) -> noteSend(clock, point, offsets));
    points.forEach(progress, (clock, point) -> noteReceive(clock, point, offsets));
    if (points.hasCollectives()) {
      points.forEach(progress, (clock, point) -> noteEntry(clock, point, offsets));
    }
    return unmet;
  }

  private void noteSend(int clock, long point, long[] offsets) {
    if (points.sends(point)) {
      long link = points.link(point);
      long sender = points.note(link, SENDER);
      if (sender == Points.NONE
          || points.time(point) + offsets[clock]
              > points.note(link, SENT) + offsets[(int) sender]) {
        points.setNote(link, SENDER, clock);
        points.setNote(link, SENT, points.time(point));
      }
    }
  }

  private void noteReceive(int clock, long point, long[] offsets) {
    long link = points.link(point);
    if (points.waits(point) && points.note(link, SENDER) != Points.NONE) {
      int sender = (int) points.note(link, SENDER);
      add(sender, clock, points.time(point) - points.note(link, SENT), offsets);
      if (points.isCollective(link)
          && (clock == sender || points.note(link, RECEIVER) == Points.NONE)) {
        points.setNote(link, RECEIVER, clock);
        points.setNote(link, RECEIVED, points.time(point));
      }
    }
  }

  private void noteEntry(int clock, long point, long[] offsets) {
    long link = points.link(point);
    if (points.isCollective(link)
        && points.sends(point)
        && points.note(link, RECEIVER) != Points.NONE) {
      long flight = points.note(link, RECEIVED) - points.time(point);
      add(clock, (int) points.note(link, RECEIVER), flight, offsets);
    }
  }

  private void add(int from, int to, long flight, long[] offsets) {
    Pair pair = from == to ? null : pair(Math.min(from, to), Math.max(from, to));
    if (pair == null || (from < to ? -flight <= pair.least : flight >= pair.most)) {
      return;
    }
    if (from < to) {
      pair.least = -flight;
    } else {
      pair.most = flight;
    }
    unmet |= flight + offsets[to] - offsets[from] < 0;
  }

  /** Null if both clocks have their fill of partners. */
  private Pair pair(int a, int b) {
    Long key = (long) a * partners.length + b;
    Pair pair = pairs.get(key);
    if (pair == null && Math.min(partners[a], partners[b]) < quota) {
      pair = new Pair(a, b);
      pairs.put(key, pair);
      partners[a]++;
      partners[b]++;
    }
    return pair;
  }
}
