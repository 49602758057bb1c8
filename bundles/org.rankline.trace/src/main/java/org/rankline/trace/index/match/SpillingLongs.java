package org.rankline.trace.index.match;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankline.trace.index.store.ScratchLongs;

/** A growing row of zeroed words, of which the first are on the heap and the rest on disk. */
final class SpillingLongs implements Closeable {
  private static final int SEGMENT_SHIFT = 26;
  private static final long SEGMENT_MASK = (1L << SEGMENT_SHIFT) - 1;

  private final Path folder;
  private final int heapWords;
  private final List<ScratchLongs> segments = new ArrayList<>();
  private long[] heap = {};

  SpillingLongs(Path folder, int heapWords) {
    this.folder = folder;
    this.heapWords = heapWords;
  }

  /** Makes room for so many words in all. */
  void reserve(long words) throws IOException {
    if (heap.length < Math.min(words, heapWords)) {
      heap = Arrays.copyOf(heap, (int) Math.min(words, heapWords));
    }
    while (heapWords + ((long) segments.size() << SEGMENT_SHIFT) < words) {
      segments.add(new ScratchLongs(WorkFiles.next(folder), SEGMENT_MASK + 1));
    }
  }

  long get(long index) {
    return index < heap.length ? heap[(int) index] : segment(index).get(offset(index));
  }

  void set(long index, long word) {
    if (index < heap.length) {
      heap[(int) index] = word;
    } else {
      segment(index).set(offset(index), word);
    }
  }

  private ScratchLongs segment(long index) {
    return segments.get((int) (index - heapWords >>> SEGMENT_SHIFT));
  }

  private long offset(long index) {
    return index - heapWords & SEGMENT_MASK;
  }

  @Override
  public void close() throws IOException {
    for (ScratchLongs segment : segments) {
      segment.close();
    }
    segments.clear();
    heap = new long[0];
  }
}
