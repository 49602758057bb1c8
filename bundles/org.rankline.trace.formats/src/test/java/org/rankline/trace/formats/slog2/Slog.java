package org.rankline.trace.formats.slog2;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a SLOG 2.0.6 file of one node, for the cases that no sample has. */
final class Slog {
  static final int EVENT = 0;
  static final int STATE = 1;
  static final int ARROW = 2;

  private final List<byte[]> drawables = new ArrayList<>();
  private final List<byte[]> categories = new ArrayList<>();
  private final List<byte[]> maps = new ArrayList<>();

  /** Big-endian values, each as wide as its type; a text follows its length. */
  static byte[] pack(Object... values) {
    ByteBuffer out = ByteBuffer.allocate(4096);
    for (Object value : values) {
      if (value instanceof Byte b) {
        out.put(b);
      } else if (value instanceof Short s) {
        out.putShort(s);
      } else if (value instanceof Integer i) {
        out.putInt(i);
      } else if (value instanceof Long l) {
        out.putLong(l);
      } else if (value instanceof Double d) {
        out.putDouble(d);
      } else if (value instanceof String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.putShort((short) bytes.length).put(bytes);
      } else {
        out.put((byte[]) value);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  /** The points are a time and a line each. */
  static byte[] primitive(int category, byte[] info, Object... points) {
    return pack(category, (short) info.length, info, (short) (points.length / 2), pack(points));
  }

  Slog draw(int category, byte[] info, Object... points) {
    drawables.add(pack((byte) 0, primitive(category, info, points)));
    return this;
  }

  Slog composite(byte[]... members) {
    drawables.add(pack((byte) 1, 999, "info", (short) members.length, pack((Object[]) members)));
    return this;
  }

  Slog category(int index, String name, int shape, String types, String... labels) {
    byte[] fields = pack((short) labels.length, pack((Object[]) labels), types);
    categories.add(pack(index, name, shape, 0x80102030, (short) 0, fields, (short) 1, 1, 0L, 0L));
    return this;
  }

  /** Each row is a line and its values. */
  Slog map(String title, List<String> columns, Integer... rows) {
    int count = rows.length / (columns.size() + 1);
    maps.add(
        pack(
            title,
            columns.size(),
            pack(columns.toArray()),
            count,
            pack((Object[]) rows),
            (short) 0));
    return this;
  }

  byte[] bytes() {
    byte[] lists = pack(counted(drawables), 0, 0);
    byte[] head = pack(new byte[22], 108L, 34 + lists.length);
    byte[] node = pack(head, lists);
    byte[] first = counted(categories);
    byte[] second = counted(maps);
    byte[] third = pack(1, head);
    long at = 108L + node.length;
    byte[] none = new byte[12];
    byte[] pointers =
        pack(
            at,
            first.length,
            none,
            at + first.length,
            second.length,
            108L,
            node.length,
            at + first.length + second.length,
            third.length,
            none,
            none);
    return pack("SLOG 2.0.6", none, pointers, node, first, second, third);
  }

  private static byte[] counted(List<byte[]> entries) {
    return pack(entries.size(), pack(entries.toArray()));
  }
}
