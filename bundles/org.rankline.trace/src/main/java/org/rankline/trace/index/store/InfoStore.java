package org.rankline.trace.index.store;

import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.rankline.trace.model.Limits;

/**
 * Info bytes, apart from the records: a word of number and length, then the bytes in words. Ranks
 * and loops repeat themselves, so a short entry that was stored lately is shared.
 */
public final class InfoStore implements Closeable {
  private static final int LENGTH_BITS = 24;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The most words of an entry that may be shared. */
  private static final int SHORT = 4;

  private static final int RECENT_BITS = 12;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final LongFileWriter writer;
  private final long[] words = new long[2 + Limits.TEXT / Long.BYTES];

  /** By hash: the words of a short entry, padded with zeros, and its value. */
  private final long[] recent = new long[SHORT + 1 << RECENT_BITS];

  public InfoStore(Path file) throws IOException {
    writer = new LongFileWriter(file);
  }

  /** Stores them, and returns the value that stands for them in a record. */
  public long add(long number, byte[] info, int length) throws IOException {
    if (length > Limits.TEXT) {
      throw new Limits.Exceeded(Limits.TEXT, "bytes of info on one drawable");
    }
    int count = 1 + wordsFor(length);
    words[0] = number << LENGTH_BITS | length;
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
    long value = IndexLayout.HAS_INFO | writer.position();
    writer.write(words, 0, count);
    return value;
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

  public void finish() throws IOException {
    writer.finish();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  public static long number(LongFile file, long value) {
    return value < IndexLayout.HAS_INFO
        ? value
        : file.get(value - IndexLayout.HAS_INFO) >>> LENGTH_BITS;
  }

  public static byte[] bytes(LongFile file, long value) {
    if (value < IndexLayout.HAS_INFO) {
      return new byte[0];
    }
    long at = value - IndexLayout.HAS_INFO;
    byte[] bytes = new byte[(int) file.get(at) & (1 << LENGTH_BITS) - 1];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (file.get(at + 1 + (i >>> 3)) >>> (i << 3));
    }
    return bytes;
  }

  private static int wordsFor(int length) {
    return (length + Long.BYTES - 1) / Long.BYTES;
  }
}
