package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.rankline.trace.read.TraceFile;

/**
 * The start of a file. Its longs, but for the two sizes, are offsets; 0 means absent.
 *
 * @param minor 7 or 9, for versions 0.7 and 0.9
 * @param slots how many frames a directory has room for
 */
record Header(
    int minor,
    long frameBytes,
    long slots,
    long statistics,
    long profile,
    long threads,
    long definitions,
    long directory) {
  static final int BYTES = 74;
  static final int FRAME_BYTES_AT = 8;
  static final int STATISTICS_AT = 26;
  static final int PROFILE_AT = 42;
  static final int THREADS_AT = 50;
  static final int DEFINITIONS_AT = 58;
  static final int DIRECTORY_AT = 66;

  /** There is no magic number. Another small version counts too, to be refused by name. */
  static boolean isAtStartOf(ByteBuffer head) {
    if (head.remaining() < Long.BYTES) {
      return false;
    }
    long version = head.getLong(0);
    if (version == 7 || version == 9) {
      return true;
    }
    return version != 0
        && (version & ~0x3_0000_000FL) == 0
        && head.remaining() >= BYTES
        && head.getLong(PROFILE_AT) != 0
        && IntStream.iterate(STATISTICS_AT, at -> at < BYTES, at -> at + Long.BYTES)
            .mapToLong(head::getLong)
            .allMatch(offset -> offset == 0 || offset >= BYTES && offset < 1L << 48);
  }

  static Header read(TraceFile file) throws IOException {
    ByteBuffer in = file.read(0, BYTES);
    if (in.remaining() < BYTES) {
      throw file.error(in.remaining(), "the file ends inside its SLOG-1 header");
    }
    int minor = in.getInt(4);
    if (in.getInt(0) != 0 || minor != 7 && minor != 9) {
      throw file.error(
          0, "SLOG-1 version " + in.getInt(0) + "." + minor + "; Rankline reads 0.7 and 0.9");
    }
    return new Header(
        minor,
        Integer.toUnsignedLong(in.getInt(FRAME_BYTES_AT)),
        Integer.toUnsignedLong(in.getInt(16)),
        in.getLong(STATISTICS_AT),
        in.getLong(PROFILE_AT),
        in.getLong(THREADS_AT),
        in.getLong(DEFINITIONS_AT),
        in.getLong(DIRECTORY_AT));
  }

  /** Version 0.9 added the instruction address, and the profile's bebits and argument labels. */
  boolean isExtended() {
    return minor == 9;
  }
}
