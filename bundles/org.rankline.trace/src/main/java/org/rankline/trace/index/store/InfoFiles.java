package org.rankline.trace.index.store;

import java.util.List;
import org.rankline.trace.read.TraceSink;

/** Reads what the {@link InfoStore}s of a build wrote. */
public final class InfoFiles {
  private static final byte[] NONE = {};

  private final List<LongFile> files;

  /** The files, by their stores' numbers. */
  public InfoFiles(List<LongFile> files) {
    this.files = files;
  }

  /** The number in a record's value. */
  public long number(long value) {
    return value < IndexLayout.HAS_INFO
        ? value
        : header(value) >>> InfoStore.LENGTH_BITS & TraceSink.MAX_NUMBER;
  }

  /** Whether the value's bytes are typed fields, and not just what the reader gave as info. */
  public boolean isTyped(long value) {
    return value >= IndexLayout.HAS_INFO && (header(value) & InfoStore.TYPED) != 0;
  }

  /** The number, from 0 and of at most 27 bits, with which typed fields begin. */
  public int firstField(long value) {
    long word = file(value).get(offset(value) + 1);
    int folded = 0;
    for (int shift = 0; ; shift += 7, word >>>= Byte.SIZE) {
      folded |= ((int) word & 0x7F) << shift;
      if ((word & 0x80) == 0) {
        return folded >>> 1;
      }
    }
  }

  /** The bytes behind a value; none if it is just a number. */
  public byte[] bytes(long value) {
    if (value < IndexLayout.HAS_INFO) {
      return NONE;
    }
    byte[] bytes = new byte[(int) header(value) & InfoStore.MOST_BYTES];
    LongFile file = file(value);
    long word = 0;
    for (int i = 0; i < bytes.length; i++, word >>>= Byte.SIZE) {
      if (i % Long.BYTES == 0) {
        word = file.get(offset(value) + 1 + i / Long.BYTES);
      }
      bytes[i] = (byte) word;
    }
    return bytes;
  }

  private long header(long value) {
    return file(value).get(offset(value));
  }

  private LongFile file(long value) {
    return files.get((int) (value - IndexLayout.HAS_INFO >>> InfoStore.OFFSET_BITS));
  }

  private static long offset(long value) {
    return value & (1L << InfoStore.OFFSET_BITS) - 1;
  }
}
