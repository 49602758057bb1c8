package org.rankline.trace.index.store;

import java.io.IOException;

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

  final LongFile file;

  MappedLongs(LongFile file) {
    this.file = file;
  }

  public long length() {
    return file.length();
  }

  public long get(long index) {
    return file.get(index);
  }
}
