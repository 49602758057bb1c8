package org.rankline.trace.index.store;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A checked, memory-mapped row of 64-bit words that was worked out from a trace. */
public final class MappedLongs {
  /** Takes the words in order. */
  public interface Sink {
    void add(long word) throws IOException;
  }

  /** Works the words out. */
  public interface Source {
    void writeTo(Sink sink) throws IOException;
  }

  /** How many more words all rows together may copy. They get a sixth of the heap. */
  private static final Semaphore ROOM =
      new Semaphore((int) Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 6 / Long.BYTES));

  /** A copy of more words would delay a small query. */
  private static final int MOST_COPIED = 1 << 23;

  private final LongFile file;

  /** All words, if there is room: Java reads an array far faster than a mapping. */
  private long @Nullable [] copy;

  /** Takes over the file. */
  MappedLongs(LongFile file) {
    this.file = file;
    if (file.length() <= MOST_COPIED && ROOM.tryAcquire((int) file.length())) {
      long[] words = new long[(int) file.length()];
      copy = words;
      try {
        file.read(0, words, 0, words.length);
      } catch (RuntimeException damage) {
        close();
        throw damage;
      }
    }
  }

  public long length() {
    return file.length();
  }

  public long get(long index) {
    long[] words = copy;
    return words == null ? file.get(index) : words[(int) index];
  }

  /** No thread may be reading, now or later. */
  void close() {
    if (copy != null) {
      ROOM.release(copy.length);
      copy = null;
    }
    file.close();
  }
}
