package org.rankline.trace.index.store;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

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

  private static final int SHIFT = Integer.numberOfTrailingZeros(LongFile.BLOCK_WORDS);

  /** How many more blocks all rows together may copy. They get a sixth of the heap. */
  private static final AtomicLong ROOM =
      new AtomicLong(Runtime.getRuntime().maxMemory() / 6 / LongFile.BLOCK_BYTES);

  private final LongFile file;

  /** Blocks that were read while there was room. Java reads an array far faster than a mapping. */
  private final long[][] copies;

  private int copied;

  MappedLongs(LongFile file) {
    this.file = file;
    copies = new long[(int) (file.length() >>> SHIFT) + 1][];
  }

  public long length() {
    return file.length();
  }

  public long get(long index) {
    long[] copy = copies[(int) (index >>> SHIFT)];
    return copy == null ? miss(index) : copy[(int) index & LongFile.BLOCK_WORDS - 1];
  }

  private long miss(long index) {
    if (ROOM.get() > 0) {
      copy((int) (index >>> SHIFT));
    }
    return file.get(index);
  }

  private synchronized void copy(int block) {
    if (copies[block] == null) {
      long first = (long) block << SHIFT;
      long[] copy = new long[(int) Math.min(LongFile.BLOCK_WORDS, file.length() - first)];
      file.read(first, copy, 0, copy.length);
      // Readers take no lock, and must not see the array before its words.
      VarHandle.releaseFence();
      copies[block] = copy;
      copied++;
      ROOM.decrementAndGet();
    }
  }

  /** No thread may be reading, now or later. */
  synchronized void close() {
    Arrays.fill(copies, null);
    ROOM.addAndGet(copied);
    copied = 0;
    file.close();
  }
}
