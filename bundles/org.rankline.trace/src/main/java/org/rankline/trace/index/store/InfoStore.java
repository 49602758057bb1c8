package org.rankline.trace.index.store;

import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.rankline.trace.model.Limits;

/**
 * Info bytes and typed fields, apart from the records: a word of number and length, then the bytes
 * in words. Ranks and loops repeat themselves, so a short entry that was stored lately is shared.
 * Each thread of a build has a store, whose number is in the values that it gives.
 */
public final class InfoStore implements Closeable {
  static final int LENGTH_BITS = 24;
  static final int OFFSET_BITS = 35;
  static final long TYPED = Long.MIN_VALUE;

  /** The longest entry. */
  public static final int MOST_BYTES = (1 << LENGTH_BITS) - 1;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The most words of an entry that may be shared. */
  private static final int SHORT = 4;

  private static final int RECENT_BITS = 12;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final LongFileWriter writer;
  private final long base;
  private long[] words = new long[SHORT];

  /** By hash: the words of a short entry, padded with zeros, and its value. */
  private final long[] recent = new long[SHORT + 1 << RECENT_BITS];

  /** Makes the store of this number, below 16, in the index's folder. */
  public InfoStore(Path folder, int number) throws IOException {
    writer = new LongFileWriter(folder.resolve(IndexLayout.infoName(number)));
    base = IndexLayout.HAS_INFO | (long) number << OFFSET_BITS;
  }

  /** Stores a reader's info, and returns the value that stands for it in a record. */
  public long add(long number, byte[] info, int length) throws IOException {
    if (length > Limits.TEXT) {
      throw new Limits.Exceeded(Limits.TEXT, "bytes of info on one drawable");
    }
    return store(number << LENGTH_BITS, info, length);
  }

  /** The same for typed fields. */
  public long addTyped(long number, PackedBytes fields) throws IOException {
    if (fields.length() > MOST_BYTES) {
      throw new Limits.Exceeded(MOST_BYTES, "bytes in one definition");
    }
    return store(TYPED | number << LENGTH_BITS, fields.array(), fields.length());
  }

  private long store(long header, byte[] info, int length) throws IOException {
    int count = 1 + (length + Long.BYTES - 1) / Long.BYTES;
    if (count > words.length) {
      words = new long[Math.max(count, 2 * words.length)];
    }
    words[0] = header | length;
    words[1] = 0;
    words[2] = 0;
    words[3] = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      words[1 + (at >>> 3)] = word(info, at, Math.min(Long.BYTES, length - at));
    }
    return count > SHORT ? append(count) : share(count);
  }

  private long share(int count) throws IOException {
    long hash = 0;
    for (int i = 0; i < SHORT; i++) {
      hash = (hash ^ hash >>> Integer.SIZE ^ words[i]) * MIXER;
    }
    int at = (int) (hash >>> Long.SIZE - RECENT_BITS) * (SHORT + 1);
    long difference = 0;
    for (int i = 0; i < SHORT; i++) {
      difference |= recent[at + i] ^ words[i];
      recent[at + i] = words[i];
    }
    if (difference != 0 || recent[at + SHORT] == 0) {
      recent[at + SHORT] = append(count);
    }
    return recent[at + SHORT];
  }

  private long append(int count) throws IOException {
    long offset = writer.position();
    if (offset >>> OFFSET_BITS != 0) {
      throw new Limits.Exceeded((long) Long.BYTES << OFFSET_BITS, "bytes of info");
    }
    writer.write(words, 0, count);
    return base | offset;
  }

  /** One to eight bytes, the first of them lowest. */
  private static long word(byte[] bytes, int at, int count) {
    if (at + Long.BYTES <= bytes.length) {
      return (long) LONGS.get(bytes, at) & -1L >>> Long.SIZE - Byte.SIZE * count;
    }
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (bytes[at + i] & 0xFFL) << Byte.SIZE * i;
    }
    return word;
  }

  /** Completes the file. */
  public void finish() throws IOException {
    writer.finish();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
