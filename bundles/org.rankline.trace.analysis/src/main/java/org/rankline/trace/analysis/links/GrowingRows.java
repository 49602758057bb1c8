package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/** Zeroed rows of words on disk, whose number is not known beforehand. Any thread may add one. */
final class GrowingRows implements Closeable {
  private static final int SEGMENT_SHIFT = 22;
  private static final long SEGMENT_ROWS = 1L << SEGMENT_SHIFT;
  private static final int MOST_SEGMENTS = 1 << 14;

  private final Query query;
  private final int width;
  private final AtomicLong size = new AtomicLong();
  private final AtomicReferenceArray<ScratchLongs> segments =
      new AtomicReferenceArray<>(MOST_SEGMENTS);

  GrowingRows(Query query, int width) {
    this.query = query;
    this.width = width;
  }

  /** Two numbers in one word. */
  static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  /**
   * Adds a row that begins with these words, and returns its number.
   *
   * @throws UncheckedIOException if there is no room for it
   */
  long add(long... words) {
    long row = size.getAndIncrement();
    int segment = (int) (row >>> SEGMENT_SHIFT);
    if (segments.get(segment) == null) {
      grow(segment);
    }
    for (int column = 0; column < words.length; column++) {
      set(row, column, words[column]);
    }
    return row;
  }

  private synchronized void grow(int segment) {
    try {
      if (segments.get(segment) == null) {
        segments.set(segment, query.scratch(SEGMENT_ROWS * width));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long size() {
    return size.get();
  }

  long get(long row, int column) {
    return segments.get((int) (row >>> SEGMENT_SHIFT)).get(index(row, column));
  }

  /** The first number of a {@link #pair}. */
  int high(long row, int column) {
    return (int) (get(row, column) >> Integer.SIZE);
  }

  /** The second. */
  int low(long row, int column) {
    return (int) get(row, column);
  }

  void set(long row, int column, long word) {
    segments.get((int) (row >>> SEGMENT_SHIFT)).set(index(row, column), word);
  }

  private long index(long row, int column) {
    return (row & SEGMENT_ROWS - 1) * width + column;
  }

  @Override
  public void close() throws IOException {
    for (int i = 0; i < MOST_SEGMENTS; i++) {
      if (segments.get(i) != null) {
        segments.get(i).close();
      }
    }
  }
}
