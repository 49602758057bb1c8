package org.rankline.trace.analysis.links;

import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import org.rankline.trace.index.store.MappedLongs;

/**
 * Stretches of time that do not overlap, by timeline, with their sum over any range. Each is made
 * of a fixed number of parts that follow each other. A row holds its start, and for each part the
 * timeline's total up to and with that row.
 */
public final class Stretches {
  private final int width;
  private final LongUnaryOperator words;
  private final IntToLongFunction first;
  private final IntToLongFunction end;

  Stretches(int parts, LongUnaryOperator words, IntToLongFunction first, IntToLongFunction end) {
    width = parts + 1;
    this.words = words;
    this.first = first;
    this.end = end;
  }

  /** Reads what {@link StretchRows#writeTo} wrote from this word on. */
  public static Stretches read(MappedLongs stored, long from, int timelines) {
    long directory = from + 1;
    long rows = directory + timelines + 1;
    return new Stretches(
        (int) stored.get(from),
        word -> stored.get(rows + word),
        timeline -> stored.get(directory + timeline),
        timeline -> stored.get(directory + timeline + 1));
  }

  /** The time of one part of the timeline's stretches between two times. */
  public long sum(int timeline, int part, long from, long to) {
    return to <= from || first.applyAsLong(timeline) == end.applyAsLong(timeline)
        ? 0
        : before(timeline, part, to) - before(timeline, part, from);
  }

  /** The start of the timeline's last stretch that starts before this time, or else the time. */
  long startBefore(int timeline, long time) {
    long row = rowBefore(timeline, time);
    return row < first.applyAsLong(timeline) ? time : words.applyAsLong(row * width);
  }

  private long before(int timeline, int part, long time) {
    long row = rowBefore(timeline, time);
    long firstRow = first.applyAsLong(timeline);
    if (row < firstRow) {
      return 0;
    }
    long start = words.applyAsLong(row * width);
    for (int earlier = 0; earlier < part; earlier++) {
      start += total(row, earlier) - (row == firstRow ? 0 : total(row - 1, earlier));
    }
    long former = row == firstRow ? 0 : total(row - 1, part);
    long stop = start + total(row, part) - former;
    return former + Math.max(start, Math.min(stop, time)) - start;
  }

  private long total(long row, int part) {
    return words.applyAsLong(row * width + 1 + part);
  }

  private long rowBefore(int timeline, long time) {
    long low = first.applyAsLong(timeline);
    long high = end.applyAsLong(timeline);
    while (low < high) {
      long middle = low + high >>> 1;
      if (words.applyAsLong(middle * width) < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
