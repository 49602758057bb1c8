package org.rankline.trace.index;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.rankline.trace.Limits;

/** Info bytes, apart from the records: a word of number and length, then the bytes in words. */
final class InfoStore implements Closeable {
  private static final int LENGTH_BITS = 24;

  private final LongFileWriter writer;
  private final long[] words = new long[2 + Limits.TEXT / Long.BYTES];

  InfoStore(Path file) throws IOException {
    writer = new LongFileWriter(file);
  }

  /** Stores them, and returns the value that stands for them in a record. */
  long add(long number, byte[] info, int length) throws IOException {
    if (length > Limits.TEXT) {
      throw new Limits.Exceeded(Limits.TEXT, "bytes of info on one drawable");
    }
    int count = 1 + wordsFor(length);
    Arrays.fill(words, 1, count, 0);
    words[0] = number << LENGTH_BITS | length;
    for (int i = 0; i < length; i++) {
      words[1 + (i >>> 3)] |= (info[i] & 0xFFL) << (i << 3);
    }
    long value = Layout.HAS_INFO | writer.position();
    writer.write(words, 0, count);
    return value;
  }

  void finish() throws IOException {
    writer.finish();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  static long number(LongFile file, long value) {
    return value < Layout.HAS_INFO ? value : file.get(value - Layout.HAS_INFO) >>> LENGTH_BITS;
  }

  static byte[] bytes(LongFile file, long value) {
    if (value < Layout.HAS_INFO) {
      return new byte[0];
    }
    long at = value - Layout.HAS_INFO;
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
