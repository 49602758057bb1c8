package org.rankline.trace.formats.recording.ranklog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.RankHeader;

/**
 * Steps through the records of a rank's file, which end at a word of 0 or with the file. A long one
 * has a head of type and length, thread, call and time. A short one follows a record of its own
 * thread, and has the time since that one in place of its length.
 */
final class Records {
  static final int NAME = 1;
  static final int ENTER = 2;
  static final int LEAVE = 3;
  static final int IDLE = 4;
  static final int SEND = 5;
  static final int POST = 6;
  static final int RECEIVE = 7;
  static final int COMPLETE = 8;
  static final int CANCELLED = 9;
  static final int COLLECTIVE = 10;
  static final int COMM = 11;
  static final int USER_STATE = 13;
  static final int USER_SOLO = 14;
  static final int USER_EVENT = 15;

  private static final int HEAD_BYTES = 16;
  private static final int[] LEAST_BYTES = {
    0, 24, 24, 16, 24, 40, 40, 40, 24, 24, 40, 40, 24, 24, 24, 24
  };

  private static final int SHORT = 0x80;
  private static final int[] SHORT_BYTES = {0, 0, 8, 4, 0, 20, 20, 20, 8, 8, 20};

  private static final int BUFFER_BYTES = 1 << 16;

  private final FileBytes file;
  private final ByteOrder order;
  private ByteBuffer buffer;
  private long bufferOffset;
  private int at;
  private int length;
  private int type;
  private int thread = -1;
  private int call;
  private int enteredCall;
  private long time;

  /** What follows the head: in {@link #buffer}, or in {@link #widened} for a short record. */
  private ByteBuffer fields;

  private int fieldsAt;
  private final ByteBuffer widened;

  Records(FileBytes file, ByteOrder order) {
    this.file = file;
    this.order = order;
    bufferOffset = RankHeader.BYTES;
    buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, file.size())).order(order).limit(0);
    widened = ByteBuffer.allocate(LEAST_BYTES[SEND] - HEAD_BYTES).order(order);
    fields = widened;
  }

  /** Moves to the next record, if there is one. */
  boolean next() throws IOException {
    at += length;
    length = 0;
    int kind = has(Integer.BYTES) ? buffer.getInt(at) : 0;
    if (kind == 0) {
      return false;
    }
    type = kind & SHORT - 1;
    if (!((kind & SHORT) == 0 ? readLong(kind >>> 8) : readShort(kind >>> 8))) {
      throw damage("a record is damaged or cut off");
    }
    if (type == ENTER) {
      enteredCall = call;
    }
    return true;
  }

  DamageException damage(String cause) {
    return new DamageException(offset(), cause);
  }

  private boolean readLong(int bytes) throws IOException {
    if (type == 0 || type >= LEAST_BYTES.length || bytes < LEAST_BYTES[type] || !has(bytes)) {
      return false;
    }
    length = bytes;
    thread = buffer.getChar(at + 4);
    call = buffer.getChar(at + 6);
    time = buffer.getLong(at + 8);
    fields = buffer;
    fieldsAt = at + HEAD_BYTES;
    return true;
  }

  private boolean readShort(int nanosLater) throws IOException {
    int bytes = type < SHORT_BYTES.length ? SHORT_BYTES[type] : 0;
    if (bytes == 0 || thread < 0 || !has(bytes)) {
      return false;
    }
    length = bytes;
    time += nanosLater;
    fields = widened;
    fieldsAt = 0;
    switch (type) {
      case ENTER -> {
        call = buffer.getChar(at + 4);
        widened.putInt(0, buffer.getChar(at + 6));
      }
      case LEAVE -> call = enteredCall;
      case COMPLETE, CANCELLED -> widened.putInt(0, buffer.getInt(at + 4));
      default ->
          widened
              .putInt(0, buffer.getChar(at + 4))
              .putInt(4, buffer.getChar(at + 6) - 1)
              .putInt(8, buffer.getInt(at + 8))
              .putInt(12, buffer.getInt(at + 12))
              .putLong(16, Integer.toUnsignedLong(buffer.getInt(at + 16)));
    }
    return true;
  }

  private boolean has(int bytes) throws IOException {
    if (offset() + bytes > file.size()) {
      return false;
    }
    if (at + bytes > buffer.limit()) {
      bufferOffset = offset();
      at = 0;
      if (bytes > buffer.capacity()) {
        buffer = ByteBuffer.allocate(bytes).order(order);
      }
      buffer.limit(file.read(bufferOffset, buffer.array(), buffer.capacity()));
    }
    return at + bytes <= buffer.limit();
  }

  long offset() {
    return bufferOffset + at;
  }

  int type() {
    return type;
  }

  int length() {
    return length;
  }

  int thread() {
    return thread;
  }

  int call() {
    return call;
  }

  /** Nanoseconds on the host's clock. */
  long time() {
    return time;
  }

  /** The 32-bit field of this index after the head. */
  int integer(int index) {
    return fields.getInt(fieldsAt + Integer.BYTES * index);
  }

  /** The 64-bit field of this index after the head. */
  long wide(int index) {
    return fields.getLong(fieldsAt + Long.BYTES * index);
  }

  /** What follows the fields of a text record. */
  byte[] tail() {
    return Arrays.copyOfRange(buffer.array(), at + HEAD_BYTES + 8, at + length);
  }

  String text(int index) {
    String[] texts = new String(tail(), StandardCharsets.UTF_8).split("\0");
    return index < texts.length ? texts[index] : "";
  }
}
