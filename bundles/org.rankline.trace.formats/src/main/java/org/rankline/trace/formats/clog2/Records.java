package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.rankline.trace.read.TraceFile;

/**
 * Steps through the records of a file, block after block, in one buffer. No record has a length, so
 * it stops with a warning at the first that it cannot measure.
 */
final class Records {
  static final int END_OF_LOG = 0;
  static final int END_OF_BLOCK = 1;
  static final int STATE_DEFINITION = 2;
  static final int EVENT_DEFINITION = 3;
  static final int CONSTANT = 4;
  static final int BARE_EVENT = 5;
  static final int INFO_EVENT = 6;
  static final int MESSAGE = 7;
  static final int COLLECTIVE = 8;
  static final int COMMUNICATOR = 9;
  static final int TIME_SHIFT = 11;

  /** By type. 4 is a constant, 8 a collective's kind, root and size, 10 a source location. */
  private static final int[] BODY_BYTES = {0, 0, 112, 104, 40, 8, 40, 24, 16, 48, 48, 8};

  private static final int[] OLD_BODY_BYTES = {0, 0, 112, 104, 40, 8, 40, 24, 16, 16, 48, 8};
  private static final int LONGEST_RECORD = 136;
  private static final int BUFFER_BYTES = 1 << 18;
  private static final int LEAST_BUFFER_BYTES = 1 << 13;

  /** The time of a merged file's last record. */
  private static final double END_TIME = 1e8;

  private final TraceFile file;
  private final Preamble preamble;
  private final boolean alone;
  private final LongPredicate advance;
  private final Consumer<String> warn;
  private final ByteBuffer buffer;
  private final boolean old;
  private final int headerBytes;
  private final int typeOffset;
  private final int[] bodyBytes;
  private long bufferOffset;
  private long blockEnd;
  private boolean interrupted;

  // Positions in the buffer: of this record, of the next, and up to which any record is whole.
  private int at;
  private int following;
  private int safe;

  /**
   * Begins before the first record.
   *
   * @param files how many are read side by side, this one among them
   * @param advance is told of further bytes that are done, and says whether more are wanted
   */
  Records(
      TraceFile file, Preamble preamble, int files, LongPredicate advance, Consumer<String> warn) {
    this.file = file;
    this.preamble = preamble;
    this.advance = advance;
    this.warn = warn;
    alone = files == 1;
    int share = Math.max(LEAST_BUFFER_BYTES, BUFFER_BYTES / files);
    buffer = ByteBuffer.allocateDirect((int) Math.min(share, file.size()));
    buffer.order(preamble.order()).limit(0);
    old = preamble.oldLayout();
    headerBytes = old ? 16 : 24;
    typeOffset = old ? 8 : 20;
    bodyBytes = old ? OLD_BODY_BYTES : BODY_BYTES;
    bufferOffset = Preamble.BYTES;
    blockEnd = Preamble.BYTES + preamble.blockSize();
  }

  /**
   * Moves to the next record and returns its type; {@link #END_OF_LOG} if there is none to read.
   */
  int next() throws IOException {
    at = following;
    if (at < safe) {
      int type = buffer.getInt(at + typeOffset);
      if (type > END_OF_BLOCK && type < bodyBytes.length) {
        following = at + headerBytes + bodyBytes[type];
        return type;
      }
    }
    return nextWithCare();
  }

  /** The same near the end of the buffer, a block or the file. */
  private int nextWithCare() throws IOException {
    long offset = offset();
    while (true) {
      if (offset == blockEnd) {
        blockEnd += preamble.blockSize();
      }
      if (offset + headerBytes > file.size()) {
        return cutOff(offset);
      }
      if (!moveTo(offset)) {
        interrupted = true;
        return END_OF_LOG;
      }
      int type = buffer.getInt(at + typeOffset);
      boolean known = type >= 0 && type < bodyBytes.length;
      int length = headerBytes + (known ? bodyBytes[type] : 0);
      if (offset + length > blockEnd) {
        return stop("a record crosses the end of its block");
      } else if (!known) {
        return stop("unknown record type " + type);
      } else if (offset + length > file.size()) {
        return cutOff(offset);
      } else if (type == END_OF_LOG) {
        boolean early =
            blockEnd + preamble.blockSize() <= preamble.blocksEnd()
                || preamble.merged() && time() != END_TIME;
        return early ? stop("the log ends too early, at a blank or damaged record") : END_OF_LOG;
      } else if (type != END_OF_BLOCK) {
        following = at + length;
        safe = (int) Math.min(buffer.limit(), blockEnd - bufferOffset) - LONGEST_RECORD;
        return type;
      }
      offset = blockEnd;
    }
  }

  /** Has the record at this offset in the buffer, unless the sink wants no more. */
  private boolean moveTo(long offset) throws IOException {
    if (Math.min(offset + LONGEST_RECORD, file.size()) > bufferOffset + buffer.limit()) {
      if (!advance.test(offset - bufferOffset)) {
        return false;
      }
      file.read(offset, buffer);
      bufferOffset = offset;
    }
    at = (int) (offset - bufferOffset);
    return true;
  }

  private int cutOff(long offset) {
    long from = Math.min(offset, file.size());
    // A crash leaves each rank's file in whole blocks, which is said once for all of them.
    if (alone || (file.size() - Preamble.BYTES) % preamble.blockSize() != 0) {
      warn("byte " + from + ": the file is cut off; what was logged after this is missing");
    }
    return END_OF_LOG;
  }

  private int stop(String cause) {
    long rest = file.size() - offset();
    warn("byte " + offset() + ": " + cause + "; the last " + rest + " bytes were not read");
    return END_OF_LOG;
  }

  /** Warns of something in this file. */
  void warn(String warning) {
    warn.accept(warning);
  }

  /** Whether the records ended because the sink had enough. */
  boolean interrupted() {
    return interrupted;
  }

  /** Where the record is in the file. */
  long offset() {
    return bufferOffset + at;
  }

  double time() {
    return buffer.getDouble(at);
  }

  int communicator() {
    return old ? 0 : buffer.getInt(at + 8);
  }

  /** The writer's rank in {@link #communicator}. */
  int rank() {
    return buffer.getInt(at + 12);
  }

  int thread() {
    return old ? 0 : buffer.getInt(at + 16);
  }

  /** The integer at this offset of the body. */
  int integer(int field) {
    return buffer.getInt(at + headerBytes + field);
  }

  double real(int field) {
    return buffer.getDouble(at + headerBytes + field);
  }

  void bytes(int field, byte[] into) {
    buffer.get(at + headerBytes + field, into);
  }

  /** A text of the body, which ends at its first NUL. */
  String text(int field, int width) {
    byte[] bytes = new byte[width];
    bytes(field, bytes);
    return new String(bytes, StandardCharsets.UTF_8).split("\0", 2)[0].strip();
  }
}
