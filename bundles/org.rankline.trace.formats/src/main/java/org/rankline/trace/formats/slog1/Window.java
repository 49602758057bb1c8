package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.rankline.trace.read.TraceFile;

/** A buffer that slides over the file. It has room for any record. */
final class Window {
  static final int BYTES = 1 << 17;

  private final TraceFile file;
  private final ByteBuffer buffer;
  private long base;
  private int filled;

  Window(TraceFile file) {
    this.file = file;
    buffer = ByteBuffer.allocate((int) Math.min(BYTES, file.size()));
  }

  /** The file's size. */
  long size() {
    return file.size();
  }

  /** Whether the file has so many bytes at this offset. */
  boolean has(long offset, long length) {
    return offset >= 0 && length <= file.size() - offset;
  }

  /** Just these bytes, which the file must have. They last until the next call. */
  ByteBuffer at(long offset, int length) throws IOException {
    if (offset < base || offset + length > base + filled) {
      base = offset;
      filled = file.read(offset, buffer).limit();
    }
    int from = (int) (offset - base);
    return buffer.limit(from + length).position(from);
  }
}
