package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** A category's info: label 0, value 0, label 1 and so on, with a letter for each value's type. */
final class Fields {
  static final Fields NONE = new Fields(List.of(), "");

  private static final String INTEGERS = "hdlxX";
  private static final int ABSENT = -1;
  private static final int LONGEST_TEXT = Limits.TEXT - Short.BYTES;

  private final List<String> labels;
  private final String types;
  private final int sizeField;
  private final int tagField;

  /** A template cannot hold a percent sign, so info with one in a label is stored as its text. */
  private final boolean spelledOut;

  /** Values from the first of an unknown type on cannot be found, and are left out. */
  Fields(List<String> labels, String types) {
    this.types = types.split("[^hdlxXeEs]", 2)[0];
    this.labels = List.copyOf(labels.subList(0, Math.min(labels.size(), this.types.length() + 1)));
    sizeField = integerLabelled("size");
    tagField = integerLabelled("tag");
    spelledOut = this.labels.stream().anyMatch(label -> label.contains("%"));
  }

  InfoFormat format() {
    if (spelledOut) {
      return new InfoFormat("%s");
    }
    StringBuilder template = new StringBuilder(label(0));
    for (int i = 0; i < types.length(); i++) {
      template.append('%').append(types.charAt(i)).append(label(i + 1));
    }
    return new InfoFormat(template.toString());
  }

  /** Whether the values are a tag and a size alone, which an arrow shows in any case. */
  boolean isJustEnvelope() {
    return types.length() == 2 && sizeField + tagField == 1;
  }

  long size(byte[] info, int length) {
    return integer(sizeField, info, length);
  }

  int tag(byte[] info, int length) {
    return (int) integer(tagField, info, length);
  }

  /** The sink's value for a number and these info bytes. */
  long value(TraceSink sink, long number, byte[] info, int length) throws IOException {
    if (length == 0 || types.isEmpty() && labels.isEmpty()) {
      return number;
    }
    if (!spelledOut) {
      return sink.withInfo(number, info, length);
    }
    byte[] text = spell(info, length).getBytes(StandardCharsets.UTF_8);
    int kept = Math.min(text.length, LONGEST_TEXT);
    ByteBuffer packed = ByteBuffer.allocate(Short.BYTES + kept);
    return sink.withInfo(
        number, packed.putShort((short) kept).put(text, 0, kept).array(), packed.limit());
  }

  private String spell(byte[] info, int length) {
    StringBuilder text = new StringBuilder(label(0));
    int at = 0;
    for (int i = 0; i < types.length() && text.length() < LONGEST_TEXT; i++) {
      int end = end(i, info, at, length);
      if (end > length) {
        break;
      }
      text.append(new InfoFormat("%" + types.charAt(i)).decode(Arrays.copyOfRange(info, at, end)));
      text.append(label(i + 1));
      at = end;
    }
    return text.toString();
  }

  private String label(int field) {
    return field < labels.size() ? labels.get(field) : "";
  }

  private int integerLabelled(String word) {
    for (int i = 0; i < types.length(); i++) {
      if (INTEGERS.indexOf(types.charAt(i)) >= 0
          && label(i).toLowerCase(Locale.ROOT).contains(word)) {
        return i;
      }
    }
    return ABSENT;
  }

  /** Zero if there is no such field, or the bytes run out before it. */
  private long integer(int field, byte[] info, int length) {
    int at = 0;
    int end = 0;
    for (int i = 0; i <= field && end <= length; i++) {
      at = end;
      end = end(i, info, at, length);
    }
    if (field == ABSENT || end > length) {
      return 0;
    }
    long value = types.charAt(field) == 'x' ? info[at] & 0xFF : info[at];
    while (++at < end) {
      value = value << Byte.SIZE | info[at] & 0xFF;
    }
    return value;
  }

  /** Where the value that begins at {@code at} ends; past {@code length} if it is not whole. */
  private int end(int field, byte[] info, int at, int length) {
    return at
        + switch (types.charAt(field)) {
          case 'h' -> 2;
          case 'd', 'x', 'e' -> 4;
          case 's' ->
              at + 2 > length ? 2 : 2 + ((info[at] & 0xFF) << Byte.SIZE | info[at + 1] & 0xFF);
          default -> 8;
        };
  }
}
