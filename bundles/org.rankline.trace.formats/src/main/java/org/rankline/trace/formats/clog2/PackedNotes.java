package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.time.DateTimeException;
import java.util.Arrays;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Gathers the bytes of a packed note, which may take any number of the file's records. */
final class PackedNotes {
  /** Reads a note. It meets damage as an index out of bounds, or as a date that cannot be. */
  interface Taker {
    void take(PackedBytes.Reader in) throws IOException;
  }

  private static final int MOST_BYTES = 1 << 25;

  private final PackedBytes bytes = new PackedBytes();
  private final byte[] piece = new byte[1 + RecorderNotes.PACKED_BYTES];

  void append(Records record) {
    record.bytes(12, piece);
    if (bytes.length() < MOST_BYTES) {
      bytes.add(piece, 1, 1 + Math.min(piece[0] & 0xFF, RecorderNotes.PACKED_BYTES));
    }
  }

  /** Hands over what has gathered, and returns false if that is damaged. */
  boolean take(Taker taker) throws IOException {
    byte[] whole = Arrays.copyOf(bytes.array(), bytes.length());
    bytes.clear();
    try {
      taker.take(new PackedBytes.Reader(whole));
      return true;
    } catch (IndexOutOfBoundsException | DateTimeException | ArithmeticException damage) {
      return false;
    }
  }

  static long within(long value, long least, long most) {
    if (value < least || value > most) {
      throw new IndexOutOfBoundsException(value);
    }
    return value;
  }

  static int process(long value) {
    return (int) within(value, 0, Limits.TIMELINES - 1);
  }

  /** A communicator, a window or a size. */
  static long number(long value) {
    return within(value, 0, TraceSink.MAX_NUMBER);
  }
}
