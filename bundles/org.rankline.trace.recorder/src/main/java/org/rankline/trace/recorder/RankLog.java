package org.rankline.trace.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A rank's file and its header. {@code c/log.h} has the layout. */
final class RankLog implements Closeable {
  static final int HEADER_BYTES = 256;
  private static final int ORDER = 0x01020304;
  private static final int RUNNING = 0;
  private static final int STOPPED = 2;

  /** The file is not a rank's, or the rank died before it could describe itself. */
  static final class NoHeaderException extends IOException {
    private static final long serialVersionUID = 1L;

    NoHeaderException(String message) {
      super(message);
    }
  }

  final Path path;
  final long length;
  final ByteOrder order;
  final int rank;
  final int worldSize;
  final long job;
  final int error;

  private final FileChannel channel;
  private final int state;
  private final long startTime;
  private final long startOffset;
  private final double drift;

  RankLog(Path path) throws IOException {
    this.path = path;
    ByteBuffer header;
    try (InputStream in = Files.newInputStream(path)) {
      header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
    }
    if (header.limit() < HEADER_BYTES
        || !new String(header.array(), 0, 8, StandardCharsets.US_ASCII).matches("RANKLOG[12]")) {
      throw new NoHeaderException(path.getFileName() + " has no header");
    }
    order = header.getInt(8) == ORDER ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    header.order(order);
    rank = header.getInt(12);
    worldSize = header.getInt(16);
    if (rank < 0 || rank >= worldSize) {
      throw new NoHeaderException(path.getFileName() + " claims rank " + rank + " of " + worldSize);
    }
    state = header.getInt(20);
    error = header.getInt(24);
    startTime = header.getLong(32);
    startOffset = header.getLong(40);
    long endTime = header.getLong(48);
    drift =
        startTime != 0 && endTime > startTime
            ? (double) (header.getLong(56) - startOffset) / (endTime - startTime)
            : 0;
    job = header.getLong(64);
    length = Files.size(path);
    channel = FileChannel.open(path);
  }

  /** Whether the rank was still recording when it crashed or was killed. */
  boolean wasCutShort() {
    return state == RUNNING;
  }

  /** Whether the recording ended for an {@link #error}, while the program went on. */
  boolean wasStopped() {
    return state == STOPPED;
  }

  /**
   * What rank 0's clock read at this time: the offset moves evenly between its two measurements.
   */
  long aligned(long time) {
    return time + startOffset + Math.round(drift * (time - startTime));
  }

  /** Fills the buffer from this offset, as far as the file goes. */
  void read(long offset, ByteBuffer into) throws IOException {
    into.clear();
    int count = 0;
    while (into.hasRemaining() && count >= 0) {
      count = channel.read(into, offset + into.position());
    }
    into.flip();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
