package org.rankline.trace.index.store;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;

/** A growing row of bytes, in which small numbers take little room. */
public final class PackedBytes {
  private static final byte[] EMPTY = {};
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes = EMPTY;
  private int length;

  /** Reads what was added, in the same order. */
  public static final class Reader {
    private final byte[] bytes;
    private int at;

    public Reader(byte[] bytes) {
      this.bytes = bytes;
    }

    public boolean hasMore() {
      return at < bytes.length;
    }

    public long number() {
      long folded = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = bytes[at++];
        folded |= (next & 0x7FL) << shift;
        if (next >= 0) {
          return folded >>> 1 ^ -(folded & 1);
        }
      }
    }

    /** What {@link #addCounted} added. */
    public byte[] counted() {
      int count = (int) number();
      at = Objects.checkFromIndexSize(at, count, bytes.length) + count;
      return Arrays.copyOfRange(bytes, at - count, at);
    }

    /** Adds what has not been read to other bytes. */
    public PackedBytes addRestTo(PackedBytes target) {
      return target.add(bytes, at, bytes.length);
    }

    /** What {@link #addOptional} added. */
    public OptionalLong optional() {
      return number() == 0 ? OptionalLong.empty() : OptionalLong.of(number());
    }

    /** The one whose index comes next. */
    public <T> T among(T[] values) {
      return values[(int) number()];
    }

    public String text() {
      return new String(counted(), StandardCharsets.UTF_8);
    }
  }

  /** The bytes, of which {@link #length} count. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** Drops all bytes. */
  public PackedBytes clear() {
    length = 0;
    return this;
  }

  /** Adds a number, with its sign as the lowest bit and seven bits to a byte. */
  public PackedBytes add(long number) {
    reserve(LONGEST_NUMBER);
    long rest = number << 1 ^ number >> Long.SIZE - 1;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
    return this;
  }

  /** Adds a range of other bytes as they are. */
  public PackedBytes add(byte[] more, int from, int to) {
    reserve(to - from);
    System.arraycopy(more, from, bytes, length, to - from);
    length += to - from;
    return this;
  }

  /** Adds the bytes after their number. */
  public PackedBytes addCounted(byte[] more) {
    return add(more.length).add(more, 0, more.length);
  }

  public PackedBytes addOptional(OptionalLong number) {
    return number.isPresent() ? add(1).add(number.getAsLong()) : add(0);
  }

  public PackedBytes addText(String text) {
    return addCounted(text.getBytes(StandardCharsets.UTF_8));
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + more, 2 * bytes.length));
    }
  }
}
