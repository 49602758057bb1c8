package org.rankline.trace.analysis.clock;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Calls;
import org.rankline.trace.analysis.links.Collectives;
import org.rankline.trace.analysis.links.Links;
import org.rankline.trace.analysis.links.MessageEnds;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/**
 * The moments that tie clocks together, on disk, by clock and time. A clock may serve several
 * processes, and serves all their threads. Each point sends to or receives from a <em>link</em>,
 * which is a message or an instance of a collective: no receive of a link may come before any of
 * its sends.
 */
final class Points implements Closeable {
  static final int CHECK_EVERY = 1 << 14;

  /** In place of a point. */
  static final long NONE = -1;

  // The words of a point.
  private static final int TIME = 0;
  private static final int LINK = 1;
  private static final int SHIFT = 2;
  private static final int SPARE = 3;
  private static final int WIDTH = 4;

  // Below the number of its link.
  private static final int RECEIVES = 1;
  private static final int DROPPED = 2;
  private static final int FLAG_BITS = 2;

  /** Each pass has so many words of its own use for each link. */
  private static final int NOTES = 4;

  /** Is shown points in their order. */
  interface Visitor {
    void visit(int clock, long point);
  }

  private final int[] clockOf;
  private final long[] first;
  private final long messages;
  private final long links;
  private final long notes;
  private final ScratchLongs words;
  private long count;

  /** Takes the clock of each timeline; they are numbered from 0 without a gap. */
  Points(Query query, Links source, int[] clockOf) throws IOException {
    this.clockOf = clockOf;
    long room = 0;
    for (int i = 0; i < clockOf.length; i++) {
      room += 2 * (source.calls().end(i) - source.calls().first(i));
    }
    first = new long[Arrays.stream(clockOf).max().orElse(0) + 2];
    messages = source.messages().room();
    links = messages + source.collectives().instances();
    notes = (room + 2 * messages) * WIDTH;
    words = query.scratch(notes + links * NOTES);
  }

  void fill(Links source, Progress progress) {
    PriorityQueue<Series> all = new PriorityQueue<>();
    int[] byClock =
        IntStream.range(0, clockOf.length)
            .boxed()
            .sorted(Comparator.comparingInt(timeline -> clockOf[timeline]))
            .mapToInt(Integer::intValue)
            .toArray();
    for (int at = 0, clock = 0; clock < clocks(); clock++) {
      progress.report("", (double) clock / clocks());
      for (; at < byClock.length && clockOf[byClock[at]] == clock; at++) {
        series(source, byClock[at]).stream().filter(Series::next).forEach(all::add);
      }
      for (Series series = all.poll(); series != null; series = all.poll()) {
        if (count % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        words.set(count * WIDTH + TIME, series.time);
        words.set(count++ * WIDTH + LINK, series.link << FLAG_BITS | series.flags);
        if (series.next()) {
          all.add(series);
        }
      }
      first[clock + 1] = count;
    }
  }

  /** The timeline's points, in series that each go by time. */
  private List<Series> series(Links source, int timeline) {
    Calls calls = source.calls();
    Collectives all = source.collectives();
    long from = calls.first(timeline);
    long to = calls.end(timeline);
    LongUnaryOperator entry = row -> all.sends(timeline, row) ? messages + all.instance(row) : NONE;
    LongUnaryOperator exit =
        row -> all.receives(timeline, row) ? messages + all.instance(row) : NONE;
    // Only a call of no length can be listed after one that ends later.
    LongUnaryOperator brief =
        row -> calls.enter(row) == calls.leave(row) ? exit.applyAsLong(row) : NONE;
    LongUnaryOperator lasting =
        row -> calls.enter(row) == calls.leave(row) ? NONE : exit.applyAsLong(row);
    return List.of(
        series(source.sends(), timeline, 0),
        series(source.receives(), timeline, RECEIVES),
        new Series(from, to, calls::enter, entry, 0),
        new Series(from, to, calls::leave, brief, RECEIVES),
        new Series(from, to, calls::leave, lasting, RECEIVES));
  }

  private static Series series(MessageEnds ends, int timeline, int flags) {
    return new Series(ends.first(timeline), ends.end(timeline), ends::time, ends::message, flags);
  }

  int clocks() {
    return first.length - 1;
  }

  int clockOfTimeline(int timeline) {
    return clockOf[timeline];
  }

  int clockOfPoint(long point) {
    int low = 0;
    for (int high = clocks(); high - low > 1; ) {
      int middle = low + high >>> 1;
      if (first[middle] <= point) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** For each clock, its first point. */
  long[] firsts() {
    return Arrays.copyOf(first, clocks());
  }

  long first(int clock) {
    return first[clock];
  }

  /** The point after the clock's last. */
  long end(int clock) {
    return first[clock + 1];
  }

  void forEach(Progress progress, Visitor visitor) {
    for (int clock = 0; clock < clocks(); clock++) {
      for (long point = first(clock); point < end(clock); point++) {
        if (point % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        visitor.visit(clock, point);
      }
    }
  }

  /** As recorded. */
  long time(long point) {
    return words.get(point * WIDTH + TIME);
  }

  long link(long point) {
    return words.get(point * WIDTH + LINK) >>> FLAG_BITS;
  }

  boolean isCollective(long link) {
    return link >= messages;
  }

  boolean hasCollectives() {
    return links > messages;
  }

  boolean sends(long point) {
    return (words.get(point * WIDTH + LINK) & RECEIVES) == 0;
  }

  /** Whether it is a receive that has not been dropped. */
  boolean waits(long point) {
    return (words.get(point * WIDTH + LINK) & (RECEIVES | DROPPED)) == RECEIVES;
  }

  void drop(long point) {
    words.set(point * WIDTH + LINK, words.get(point * WIDTH + LINK) | DROPPED);
  }

  /** How much later it is than its clock's offset makes it. */
  long shift(long point) {
    return words.get(point * WIDTH + SHIFT);
  }

  void setShift(long point, long shift) {
    words.set(point * WIDTH + SHIFT, shift);
  }

  /** A word that each pass has for its own use. */
  long spare(long point) {
    return words.get(point * WIDTH + SPARE);
  }

  void setSpare(long point, long word) {
    words.set(point * WIDTH + SPARE, word);
  }

  long note(long link, int column) {
    return words.get(notes + link * NOTES + column);
  }

  void setNote(long link, int column, long word) {
    words.set(notes + link * NOTES + column, word);
  }

  /** Gives the first notes of every link these values. */
  void resetNotes(long... values) {
    for (long link = 0; link < links; link++) {
      for (int column = 0; column < values.length; column++) {
        setNote(link, column, values[column]);
      }
    }
  }

  @Override
  public void close() throws IOException {
    words.close();
  }

  /** Goes through those rows of a sheet that have a link. */
  private static final class Series implements Comparable<Series> {
    private final long end;
    private final LongUnaryOperator times;
    private final LongUnaryOperator links;
    private final int flags;
    private long row;
    private long time;
    private long link;

    Series(long first, long end, LongUnaryOperator times, LongUnaryOperator links, int flags) {
      this.end = end;
      this.times = times;
      this.links = links;
      this.flags = flags;
      row = first;
    }

    boolean next() {
      for (; row < end; row++) {
        link = links.applyAsLong(row);
        if (link != NONE) {
          time = times.applyAsLong(row++);
          return true;
        }
      }
      return false;
    }

    @Override
    public int compareTo(Series other) {
      return Long.compare(time, other.time);
    }
  }
}
