package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankline.trace.model.Limits;

/**
 * The text of a file's notes, until the event that it belongs to. Version 1 of the notes keeps a
 * call's requests in it, as words such as {@code completed=4,5}.
 */
final class NoteText {
  /** Takes a number of a word. */
  interface Taker {
    void take(long number) throws IOException;
  }

  private static final int MOST_DIGITS = 18;
  private static final int MOST_INFO = Limits.TEXT - Character.BYTES;

  /** Room for the requests of a call that completes a million. */
  private static final int MOST_BYTES = 1 << 24;

  /** A character for each byte. */
  private final StringBuilder text = new StringBuilder();

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Appends the bytes before the first NUL. */
  void append(byte[] bytes) {
    for (int i = 0; i < bytes.length && bytes[i] != 0 && text.length() < MOST_BYTES; i++) {
      text.append((char) (bytes[i] & 0xFF));
    }
  }

  /** Puts words in front. */
  void prepend(String words) {
    text.insert(0, text.isEmpty() ? words : words + " ");
  }

  /** Removes the word that begins with the key, if it is a list of numbers, and gives those. */
  void takeNumbers(String key, Taker taker) throws IOException {
    int start = text.indexOf(key);
    if (start < 0 || start > 0 && text.charAt(start - 1) != ' ') {
      return;
    }
    int end = text.indexOf(" ", start);
    end = end < 0 ? text.length() : end;
    String[] numbers = text.substring(start + key.length(), end).split(",", -1);
    if (Arrays.stream(numbers).allMatch(NoteText::isNumber)) {
      text.delete(Math.max(0, start - 1), start == 0 ? end + 1 : end);
      for (String number : numbers) {
        taker.take(Long.parseLong(number));
      }
    }
  }

  private static boolean isNumber(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) < '0' || word.charAt(i) > '9') {
        return false;
      }
    }
    return !word.isEmpty() && word.length() <= MOST_DIGITS;
  }

  /** Removes all that is left, and returns it as the info of a {@code %s} field. */
  byte[] take() {
    text.setLength(Math.min(text.length(), MOST_INFO));
    byte[] bytes = text.toString().getBytes(StandardCharsets.ISO_8859_1);
    text.setLength(0);
    return ByteBuffer.allocate(Character.BYTES + bytes.length)
        .putChar((char) bytes.length)
        .put(bytes)
        .array();
  }
}
