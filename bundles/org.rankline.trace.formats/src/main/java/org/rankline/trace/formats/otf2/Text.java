package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankline.trace.read.TraceSink;

/** ASCII text that is built in the form of a {@code %s} info field: a length, then the bytes. */
final class Text {
  private static final byte[] NONE = {};
  private static final int START = Short.BYTES;
  private static final int MOST_DIGITS = 19;

  /** A larger array is not kept for the next text. */
  private static final int KEPT = 256;

  private byte[] bytes = NONE;
  private int end = START;

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }

  int length() {
    return end - START;
  }

  void clear() {
    end = START;
    if (bytes.length > KEPT) {
      bytes = NONE;
    }
  }

  /** Adds the prefix and a number that is not negative, after a space if there is text. */
  void addWord(byte[] prefix, long number) {
    reserve(1 + prefix.length + MOST_DIGITS);
    if (end > START) {
      bytes[end++] = ' ';
    }
    System.arraycopy(prefix, 0, bytes, end, prefix.length);
    end += prefix.length;
    addDigits(number);
  }

  /** Adds a comma and a number that is not negative. */
  void addItem(long number) {
    reserve(1 + MOST_DIGITS);
    bytes[end++] = ',';
    addDigits(number);
  }

  /** Adds a space and the other text. */
  void addWords(Text other) {
    reserve(1 + other.length());
    bytes[end++] = ' ';
    System.arraycopy(other.bytes, START, bytes, end, other.length());
    end += other.length();
  }

  /** The sink's value for this number and text, which must not be empty. */
  long store(long number, TraceSink sink) throws IOException {
    bytes[0] = (byte) (length() >>> Byte.SIZE);
    bytes[1] = (byte) length();
    return sink.withInfo(number, bytes, end);
  }

  private void addDigits(long number) {
    int digits = 1;
    for (long power = 10; digits < MOST_DIGITS && power <= number; power *= 10) {
      digits++;
    }
    long rest = number;
    for (int at = end + digits - 1; at >= end; at--) {
      long tenth = rest / 10;
      bytes[at] = (byte) ('0' + rest - 10 * tenth);
      rest = tenth;
    }
    end += digits;
  }

  private void reserve(int more) {
    if (end + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end + more, 2 * bytes.length));
    }
  }
}
