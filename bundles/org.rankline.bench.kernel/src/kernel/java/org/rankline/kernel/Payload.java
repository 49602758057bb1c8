package org.rankline.kernel;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.function.IntToLongFunction;

/**
 * A rank's outgoing and incoming buffer. What is sent depends on the sender, the size and the
 * place, so bytes that are stale, shifted or of another rank do not pass for it.
 */
final class Payload {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  final long out;
  final long in;
  private final Transport transport;

  Payload(Transport transport, int capacity) {
    this.transport = transport;
    out = transport.allocate(capacity);
    in = transport.allocate(capacity);
  }

  /** The words of a message, by their offset in it. */
  static IntToLongFunction message(long sender, int bytes) {
    long seed = (sender * ODD + bytes + 1) * ODD;
    return offset -> {
      long mixed = (seed + offset) * ODD;
      return mixed ^ mixed >>> 32;
    };
  }

  void fill(int bytes) {
    fill(0, bytes, message(transport.rank(), bytes));
  }

  /** May write seven bytes too many, so fill neighbouring blocks in ascending order. */
  void fill(int start, int bytes, IntToLongFunction words) {
    for (int at = 0; at < bytes; at += Long.BYTES) {
      transport.write(out, start + at, words.applyAsLong(at));
    }
  }

  void expect(int bytes, int sender) throws IOException {
    expect(in, 0, bytes, message(sender, bytes), "rank " + sender);
  }

  void expect(long buffer, int start, int bytes, IntToLongFunction words, String source)
      throws IOException {
    boolean little = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;
    for (int at = 0; at < bytes; at += Long.BYTES) {
      long wrong = transport.read(buffer, start + at) ^ words.applyAsLong(at);
      int right =
          (little ? Long.numberOfTrailingZeros(wrong) : Long.numberOfLeadingZeros(wrong))
              / Byte.SIZE;
      if (wrong != 0 && at + right < bytes) {
        throw new DamagedDataException(
            "Rank "
                + transport.rank()
                + " on "
                + transport.host()
                + " received damaged data from "
                + source
                + ", at byte "
                + (at + right)
                + " of "
                + bytes
                + ". Suspect the network, the memory or the MPI library.");
      }
    }
  }
}
