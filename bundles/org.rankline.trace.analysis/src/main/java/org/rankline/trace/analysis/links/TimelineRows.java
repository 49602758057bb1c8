package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/** Rows of words on disk, in a stretch for each timeline. One thread fills a stretch. */
public abstract class TimelineRows implements Closeable {
  final ScratchLongs words;
  final int width;
  private final long[] first;
  private final long[] end;

  TimelineRows(Query query, int width, IntToLongFunction room) throws IOException {
    this(query, query.overview().timelines().size(), width, room);
  }

  /** Rows in so many buckets, which take the place of timelines. */
  TimelineRows(Query query, int timelines, int width, IntToLongFunction room) throws IOException {
    this.width = width;
    first = new long[timelines + 1];
    Arrays.setAll(first, i -> i == 0 ? 0 : first[i - 1] + room.applyAsLong(i - 1));
    end = Arrays.copyOf(first, timelines);
    words = query.scratch(room() * width);
  }

  final int buckets() {
    return end.length;
  }

  /** The number of rows that there is room for. */
  public final long room() {
    return first[first.length - 1];
  }

  /** The number of rows that are filled. */
  public final long rows() {
    long rows = 0;
    for (int timeline = 0; timeline < end.length; timeline++) {
      rows += end[timeline] - first[timeline];
    }
    return rows;
  }

  /** The timeline's first row. */
  public final long first(int timeline) {
    return first[timeline];
  }

  /** The row after the timeline's last. */
  public final long end(int timeline) {
    return end[timeline];
  }

  final long append(int timeline) {
    return end[timeline]++;
  }

  /** Appends so many rows, and returns the first. */
  final long append(int timeline, long rows) {
    end[timeline] += rows;
    return end[timeline] - rows;
  }

  final long get(long row, int column) {
    return words.get(row * width + column);
  }

  final void set(long row, int column, long word) {
    words.set(row * width + column, word);
  }

  @Override
  public final void close() throws IOException {
    words.close();
  }
}
