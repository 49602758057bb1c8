package org.rankline.trace.formats.slog2;

/** A run of bytes, as a pointer in the file claims it. */
record Block(long offset, int length) {
  boolean isAbsent() {
    return offset == 0 && length == 0;
  }

  /** Whether some file could hold it after its header. */
  boolean isPossible() {
    return offset >= Header.BYTES && length > 0 && end() > offset;
  }

  long end() {
    return offset + length;
  }
}
