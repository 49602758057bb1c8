package org.rankline.trace.index;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;

/** The files that one thread writes tables to. Each is made when it is first needed. */
final class Parts implements Closeable {
  private final Path folder;
  private final int first;
  private final LongFileWriter[] writers = new LongFileWriter[Layout.TIERS];

  Parts(Path folder, int thread) {
    this.folder = folder;
    first = thread * Layout.TIERS;
  }

  /** Appends the words, and returns their address. */
  long write(int tier, long[] words, int count) throws IOException {
    if (writers[tier] == null) {
      writers[tier] = new LongFileWriter(folder.resolve(Layout.partName(first + tier)));
    }
    long address = Layout.address(first + tier, writers[tier].position());
    writers[tier].write(words, 0, count);
    return address;
  }

  /** Completes the files, and returns their numbers. */
  BitSet finish() throws IOException {
    BitSet numbers = new BitSet();
    for (int tier = 0; tier < writers.length; tier++) {
      if (writers[tier] != null) {
        writers[tier].finish();
        numbers.set(first + tier);
      }
    }
    return numbers;
  }

  @Override
  public void close() throws IOException {
    for (LongFileWriter writer : writers) {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
