package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFileWriter;

/** The files that one thread writes tables to. Each is made when it is first needed. */
final class TableFiles implements Closeable {
  private final Path folder;
  private final int first;
  private final LongFileWriter[] writers = new LongFileWriter[IndexLayout.TIERS];

  TableFiles(Path folder, int thread) {
    this.folder = folder;
    first = thread * IndexLayout.TIERS;
  }

  /** Appends the words, and returns their address. */
  long write(int tier, long[] words, int count) throws IOException {
    if (writers[tier] == null) {
      writers[tier] = new LongFileWriter(folder.resolve(IndexLayout.partName(first + tier)));
    }
    long address = IndexLayout.address(first + tier, writers[tier].position());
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
