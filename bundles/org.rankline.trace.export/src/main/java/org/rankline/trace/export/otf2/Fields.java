package org.rankline.trace.export.otf2;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankline.trace.formats.otf2.Codes;

/** The bytes of records, or of the fields of one, in little-endian order. */
final class Fields {
  private byte[] bytes = new byte[64];
  private int length;

  Fields octet(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    bytes[length++] = (byte) value;
    return this;
  }

  /** A packed number of 64 bits: a count, and that many bytes. -1 is undefined. */
  Fields number(long value) {
    if (value == Codes.UNDEFINED) {
      return octet(Codes.ALL_ONES);
    }
    octet((Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) / Byte.SIZE);
    for (long rest = value; rest != 0; rest >>>= Byte.SIZE) {
      octet((int) rest);
    }
    return this;
  }

  /** The same of 32 bits. */
  Fields id(int value) {
    return number(value == Codes.UNDEFINED ? value : Integer.toUnsignedLong(value));
  }

  Fields word(long value) {
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      octet((int) (value >>> shift));
    }
    return this;
  }

  Fields text(String text) {
    for (byte each : text.replace('\0', ' ').getBytes(StandardCharsets.UTF_8)) {
      octet(each);
    }
    return octet(0);
  }

  /** Adds a record with these fields, after its length if it is to have one. */
  Fields record(int type, boolean hasLength, Fields fields) {
    octet(type);
    if (hasLength && fields.length < Codes.ALL_ONES) {
      octet(fields.length);
    } else if (hasLength) {
      octet(Codes.ALL_ONES).word(fields.length);
    }
    return add(fields);
  }

  Fields add(Fields other) {
    if (length + other.length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + other.length));
    }
    System.arraycopy(other.bytes, 0, bytes, length, other.length);
    length += other.length;
    return this;
  }

  Fields clear() {
    length = 0;
    return this;
  }

  int length() {
    return length;
  }

  /** Good until the next change. */
  ByteBuffer view() {
    return ByteBuffer.wrap(bytes, 0, length);
  }
}
