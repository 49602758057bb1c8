package org.rankline.trace.formats.clog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.DoublePredicate;
import org.rankline.trace.read.TraceFile;

/**
 * Steps through the records of a file, block after block. The length that a record states is not
 * reliable, so it stops at the first whose type it does not know.
 */
final class Records {
  static final int HEADER_BYTES = 24;
  static final int TYPE_OFFSET = 8;
  static final int RAW_EVENT = 1;
  static final int STATE_DEFINITION = 6;

  private static final int END_OF_LOG = -2;
  private static final int END_OF_BLOCK = -1;

  /** By type, from 1. */
  private static final int[] BODY_BYTES = {32, 24, 24, 16, 24, 56, 48, 8};

  private static final int LONGEST_RECORD = 80;
  private static final int EARLY_BLOCK = 1024;
  private static final int USUAL_BLOCK = 65_536;
  private static final int BUFFER_BYTES = 1 << 19;

  private final TraceFile file;
  private final DoublePredicate advance;
  private final ByteBuffer buffer;
  private long bufferOffset;
  private long offset;
  private long following;
  private int at;

  /** Zero until the end of the first block tells. */
  private int blockSize;

  private String damage;
  private boolean interrupted;

  /** {@code advance} is told the share of the file that is read, and says whether to go on. */
  Records(TraceFile file, DoublePredicate advance) {
    this.file = file;
    this.advance = advance;
    buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, file.size())).limit(0);
  }

  static boolean hasBody(int type) {
    return type >= 1 && type <= BODY_BYTES.length;
  }

  /** Moves to the next record; false if there is none to read. */
  boolean next() throws IOException {
    while (true) {
      offset = following;
      if (offset + HEADER_BYTES > file.size()) {
        return cutOff();
      }
      if (Math.min(offset + LONGEST_RECORD, file.size()) > bufferOffset + buffer.limit()) {
        if (!advance.test((double) offset / file.size())) {
          interrupted = true;
          return false;
        }
        file.read(offset, buffer);
        bufferOffset = offset;
      }
      at = (int) (offset - bufferOffset);
      int type = type();
      following = offset + HEADER_BYTES;
      if (hasBody(type)) {
        following += BODY_BYTES[type - 1];
        return following <= file.size() || cutOff();
      } else if (type == END_OF_LOG) {
        return file.size() - following >= USUAL_BLOCK && stop("the log ends too early");
      } else if (type != END_OF_BLOCK) {
        return stop("unknown record type " + type);
      }
      if (blockSize == 0) {
        blockSize = following <= EARLY_BLOCK ? EARLY_BLOCK : USUAL_BLOCK;
      }
      following += Math.floorMod(-following, blockSize);
    }
  }

  private boolean cutOff() {
    long from = Math.min(offset, file.size());
    damage = "byte " + from + ": the file is cut off; what was logged after this is missing";
    return false;
  }

  private boolean stop(String cause) {
    long rest = file.size() - offset;
    damage = "byte " + offset + ": " + cause + "; the last " + rest + " bytes were not read";
    return false;
  }

  /** Why the records ended before the log did; null if they did not. */
  String damage() {
    return damage;
  }

  /** Whether the records ended because no more were wanted. */
  boolean interrupted() {
    return interrupted;
  }

  long offset() {
    return offset;
  }

  double time() {
    return buffer.getDouble(at);
  }

  int type() {
    return buffer.getInt(at + TYPE_OFFSET);
  }

  int rank() {
    return buffer.getInt(at + 16);
  }

  /** The integer at this offset of the body. */
  int integer(int field) {
    return buffer.getInt(at + HEADER_BYTES + field);
  }

  /** A text of the body, which ends at its first NUL. */
  String text(int field, int width) {
    int from = at + HEADER_BYTES + field;
    int length = 0;
    while (length < width && buffer.get(from + length) != 0) {
      length++;
    }
    return new String(buffer.array(), from, length, StandardCharsets.UTF_8).strip();
  }
}
