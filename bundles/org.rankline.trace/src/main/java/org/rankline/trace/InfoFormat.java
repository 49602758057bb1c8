package org.rankline.trace;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Turns a drawable's info bytes into text. The template is literal text with two-character fields
 * for packed big-endian values: {@code %h %d %l} are integers of 2, 4 and 8 bytes, {@code %x %X}
 * hexadecimal of 4 and 8, {@code %e %E} float and double, and {@code %s} a text after its 16-bit
 * length. From an unknown letter or a missing value on, the template is shown as it is.
 *
 * @param sizeField which field, from 0, holds the bytes that a collective sends; -1 if none does
 */
public record InfoFormat(String template, int sizeField) {
  public static final InfoFormat NONE = new InfoFormat("");

  /** A format without a size. */
  public InfoFormat(String template) {
    this(template, -1);
  }

  /** The whole number in the {@link #sizeField} of these bytes; -1 if there is none. */
  public long size(byte[] bytes) {
    if (bytes.length == 0) {
      return -1;
    }
    ByteBuffer values = ByteBuffer.wrap(bytes);
    int at = template.indexOf('%');
    for (int field = 0; field <= sizeField && at >= 0 && at + 1 < template.length(); field++) {
      char type = template.charAt(at + 1);
      String value = value(type, values);
      if (value == null) {
        break;
      } else if (field == sizeField && "hdl".indexOf(type) >= 0) {
        return Math.max(-1, Long.parseLong(value));
      }
      at = template.indexOf('%', at + 2);
    }
    return -1;
  }

  /** The text for these bytes; empty if there are none. */
  public String decode(byte[] bytes) {
    if (bytes.length == 0) {
      return "";
    }
    ByteBuffer values = ByteBuffer.wrap(bytes);
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (true) {
      int field = template.indexOf('%', at);
      boolean more = field >= 0 && field + 1 < template.length();
      String value = more ? value(template.charAt(field + 1), values) : null;
      if (value == null) {
        return text.append(template, at, template.length()).toString();
      }
      text.append(template, at, field).append(value);
      at = field + 2;
    }
  }

  /** The next value, or null if the type is unknown or the bytes run out. */
  private static String value(char type, ByteBuffer in) {
    int left = in.remaining();
    return switch (type) {
      case 'h' -> left < 2 ? null : Short.toString(in.getShort());
      case 'd' -> left < 4 ? null : Integer.toString(in.getInt());
      case 'l' -> left < 8 ? null : Long.toString(in.getLong());
      case 'x' -> left < 4 ? null : Integer.toHexString(in.getInt());
      case 'X' -> left < 8 ? null : Long.toHexString(in.getLong());
      case 'e' -> left < 4 ? null : Float.toString(in.getFloat());
      case 'E' -> left < 8 ? null : Double.toString(in.getDouble());
      case 's' -> left < 2 ? null : text(in);
      default -> null;
    };
  }

  private static String text(ByteBuffer in) {
    int length = Short.toUnsignedInt(in.getShort());
    if (length > in.remaining()) {
      return null;
    }
    byte[] text = new byte[length];
    in.get(text);
    return new String(text, StandardCharsets.UTF_8);
  }
}
