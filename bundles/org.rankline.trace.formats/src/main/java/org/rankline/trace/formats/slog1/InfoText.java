package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.formats.slog1.Definitions.Definition;
import org.rankline.trace.read.TraceSink;

/**
 * A record's arguments, associations and instruction address, as text. No template for a whole
 * category would do, since vectors vary in length and a state has any number of pieces.
 */
final class InfoText {
  static final InfoFormat FORMAT = new InfoFormat("%s");

  /** At two bytes each in UTF-8, so many fit the info of a drawable. */
  static final int MOST_CHARACTERS = 32_000;

  static final String CUT = " … (too long to show in full)";

  private InfoText() {}

  /**
   * Decodes what follows a record's timelines.
   *
   * @return null if the record's size does not fit its definition
   */
  static String of(
      ByteBuffer in,
      boolean hasAddress,
      boolean fixed,
      Definition definition,
      List<String> labels) {
    int words = (hasAddress ? 1 : 0) + definition.associations();
    int left = in.remaining() - Integer.BYTES * words;
    if (fixed ? left != Integer.BYTES * definition.arguments() : left < 0) {
      return null;
    }
    int address = hasAddress ? in.getInt() : 0;
    if (address == 0 && !in.hasRemaining()) {
      return "";
    }
    StringBuilder associations = new StringBuilder();
    for (int i = 0; i < definition.associations(); i++) {
      next(associations).append(Integer.toUnsignedLong(in.getInt()));
    }
    StringBuilder text = new StringBuilder();
    if (fixed) {
      for (int i = 0; in.hasRemaining(); i++) {
        boolean labelled = i < labels.size() && !labels.get(i).isEmpty();
        next(text).append(labelled ? labels.get(i) : "argument " + (i + 1));
        text.append(" = ").append(in.getInt());
      }
    } else if (!vectors(in, text)) {
      return null;
    }
    if (!associations.isEmpty()) {
      next(text).append("associations = [").append(associations).append(']');
    }
    if (address != 0) {
      next(text).append("instruction address = 0x").append(Integer.toHexString(address));
    }
    return text.toString();
  }

  /** Stores the text in the sink, and returns the value for its drawable. */
  static long store(String text, TraceSink sink) throws IOException {
    if (text.isEmpty()) {
      return 0;
    }
    String kept = text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) + CUT : text;
    byte[] bytes = kept.getBytes(StandardCharsets.UTF_8);
    ByteBuffer info = ByteBuffer.allocate(Character.BYTES + bytes.length);
    info.putChar((char) bytes.length).put(bytes);
    return sink.withInfo(0, info.array(), info.capacity());
  }

  private static boolean vectors(ByteBuffer in, StringBuilder text) {
    for (int vector = 1; in.remaining() >= Character.BYTES; vector++) {
      int count = in.getChar();
      if (count > in.remaining() / Integer.BYTES) {
        return false;
      }
      next(text).append("vector ").append(vector).append(" = [");
      for (int i = 0; i < count; i++) {
        text.append(i == 0 ? "" : ", ").append(in.getInt());
      }
      text.append(']');
    }
    return !in.hasRemaining();
  }

  private static StringBuilder next(StringBuilder list) {
    return list.isEmpty() ? list : list.append(", ");
  }
}
