package org.rankline.trace.formats.recording.ranklog3;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankline.trace.formats.recording.run.DamageException;

/** Reads the numbers and texts of a piece of a stream. */
final class Operands {
  /** So many peers, from the first on in steps of {@code stride}. */
  record Run(int first, int stride, int count) {}

  private byte[] bytes = {};
  private int at;
  private int limit;
  private long offset;

  /** Goes on to these bytes, which lie at this offset of the file. */
  void reset(byte[] piece, int length, long fileOffset) {
    bytes = piece;
    at = 0;
    limit = length;
    offset = fileOffset;
  }

  boolean hasMore() {
    return at < limit;
  }

  DamageException damage(String cause) {
    return new DamageException(offset + at, cause);
  }

  int type() throws DamageException {
    if (at == limit) {
      throw damage("a record is cut off");
    }
    return bytes[at++] & 0xff;
  }

  long unsigned() throws DamageException {
    int next = type();
    long value = next & 0x7f;
    for (int shift = 7; next > 0x7f; shift += 7) {
      if (shift >= Long.SIZE) {
        throw damage("a number is too long");
      }
      next = type();
      value |= (long) (next & 0x7f) << shift;
    }
    return value;
  }

  /** An unsigned number of at most this size. */
  long upTo(long most) throws DamageException {
    long value = unsigned();
    if (value < 0 || value > most) {
      throw damage("a number is out of range");
    }
    return value;
  }

  int count() throws DamageException {
    return (int) upTo(Integer.MAX_VALUE);
  }

  long signed() throws DamageException {
    return unzigzag(unsigned());
  }

  int integer() throws DamageException {
    long value = signed();
    if (value != (int) value) {
      throw damage("a number is out of range");
    }
    return (int) value;
  }

  static long unzigzag(long value) {
    return value >>> 1 ^ -(value & 1);
  }

  /** The bytes that follow their length. */
  byte[] bytes() throws DamageException {
    int length = skip();
    return Arrays.copyOfRange(bytes, at - length, at);
  }

  String text() throws DamageException {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  /** Gives {@code part} the bytes that follow their length. */
  void cut(Operands part) throws DamageException {
    int length = skip();
    part.reset(bytes, at, offset);
    part.at = at - length;
  }

  private int skip() throws DamageException {
    int length = count();
    if (length > limit - at) {
      throw damage("a record is cut off");
    }
    at += length;
    return length;
  }

  List<Run> runs() throws DamageException {
    List<Run> runs = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      runs.add(new Run(integer(), integer(), count()));
    }
    return runs;
  }
}
