package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Steps through the records of a rank's file. {@code c/log.h} has their types and fields. */
final class LogRecords {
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

  private final RankLog log;
  private final long end;
  private ByteBuffer buffer;
  private long bufferOffset;
  private int at;
  private int length;
  private int type;
  private boolean damaged;

  /** Begins before the record at {@code from}. */
  LogRecords(RankLog log, long from, long end, int bufferBytes) {
    this.log = log;
    this.end = end;
    bufferOffset = from;
    buffer = ByteBuffer.allocate((int) Math.min(bufferBytes, end - from)).order(log.order).limit(0);
  }

  /** Moves to the next record, if there is a whole one. */
  boolean next() throws IOException {
    at += length;
    length = 0;
    int kind = has(HEAD_BYTES) ? buffer.getInt(at) : 0;
    if (kind == 0) {
      return false;
    }
    type = kind & 0xFF;
    int bytes = kind >>> 8;
    damaged = type == 0 || type >= LEAST_BYTES.length || bytes < LEAST_BYTES[type] || !has(bytes);
    length = damaged ? 0 : bytes;
    return !damaged;
  }

  private boolean has(int bytes) throws IOException {
    if (offset() + bytes > end) {
      return false;
    }
    if (at + bytes > buffer.limit()) {
      bufferOffset = offset();
      at = 0;
      if (bytes > buffer.capacity()) {
        buffer = ByteBuffer.allocate(bytes).order(log.order);
      }
      log.read(bufferOffset, buffer);
    }
    return at + bytes <= buffer.limit();
  }

  /** Whether the records ended at one that makes no sense. */
  boolean damaged() {
    return damaged;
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
    return buffer.getChar(at + 4);
  }

  int call() {
    return buffer.getChar(at + 6);
  }

  /** Nanoseconds on rank 0's clock. */
  long time() {
    return log.aligned(buffer.getLong(at + 8));
  }

  /** The 32-bit field of this index after the head. */
  int integer(int index) {
    return buffer.getInt(at + HEAD_BYTES + Integer.BYTES * index);
  }

  /** The 64-bit field of this index after the head. */
  long wide(int index) {
    return buffer.getLong(at + HEAD_BYTES + Long.BYTES * index);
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
