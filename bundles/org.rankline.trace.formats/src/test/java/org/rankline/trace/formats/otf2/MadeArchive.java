package org.rankline.trace.formats.otf2;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An archive of two ranks, written byte by byte, for the versions of OTF2 that no library here
 * writes. Its definitions have only the fields of OTF2 1.0. Communicator 0 is the world, and 1 has
 * the ranks in reverse order; a tick is a nanosecond.
 */
final class MadeArchive {
  /** A field that is not packed. */
  record Word(long value) {}

  private final ByteArrayOutputStream definitions = chunk();
  private final List<ByteArrayOutputStream> events = List.of(chunk(), chunk());
  private final List<String> names = new ArrayList<>();
  private final List<String> regions = new ArrayList<>();
  private int rank;
  private int defined;

  MadeArchive() {
    string("MPI_COMM_WORLD");
    define(5, 1_000_000_000, 0, 1000);
    define(12, 0, string("host"), string("node"), -1);
    for (int each = 0; each < 2; each++) {
      define(13, each, string("process"), (byte) 1, 0);
      // Against the order of the ranks.
      define(14, 1 - each, string("thread"), (byte) 1, 1, each);
    }
    define(18, 0, 0, (byte) 6, 2, 1, 0);
    define(18, 1, 0, (byte) 4, 2, 0, 1);
    define(18, 2, 0, (byte) 4, 2, 1, 0);
    define(22, 0, 0, 1, -1);
    define(22, 1, string("reversed"), 2, 0);
  }

  /** The events that follow are this rank's. */
  MadeArchive on(int next) {
    rank = next;
    return this;
  }

  MadeArchive at(long tick) {
    events.get(rank).write(5);
    events.get(rank).writeBytes(fields(new Word(tick)));
    return this;
  }

  MadeArchive enter(long tick, String name) {
    if (!regions.contains(name)) {
      define(15, regions.size(), string(name), 0, (byte) 1, -1, 0, 0);
      regions.add(name);
    }
    return at(tick).bare(12, regions.indexOf(name));
  }

  /** Defines a region as OTF2 does since 1.1. */
  void region(String name, int role, int paradigm) {
    int text = string(name);
    define(15, regions.size(), text, 0, (byte) 0, -1, 0, 0, text, (byte) role, (byte) paradigm, 0);
    regions.add(name);
  }

  MadeArchive leave(long tick, String name) {
    return at(tick).bare(13, regions.indexOf(name));
  }

  /** A call with one event at its end. */
  MadeArchive call(String name, long start, long end, int type, Object... values) {
    return enter(start, name).at(end).event(type, values).leave(end, name);
  }

  /** An event with no length. */
  MadeArchive bare(int type, long value) {
    events.get(rank).write(type);
    events.get(rank).writeBytes(fields(value));
    return this;
  }

  MadeArchive event(int type, Object... values) {
    record(events.get(rank), type, values);
    return this;
  }

  private void define(int type, Object... values) {
    record(definitions, type, values);
    defined++;
  }

  private int string(String text) {
    if (!names.contains(text)) {
      define(10, names.size(), text);
      names.add(text);
    }
    return names.indexOf(text);
  }

  /** Returns the anchor, which has the layout of OTF2 1.0. */
  Path write(Path folder, int major, int minor) throws IOException {
    Files.createDirectories(folder.resolve("t"));
    Files.write(folder.resolve("t.def"), ended(definitions));
    for (int each = 0; each < 2; each++) {
      Files.write(folder.resolve("t/" + (1 - each) + ".evt"), ended(events.get(each)));
      Files.write(folder.resolve("t/" + each + ".def"), ended(chunk()));
    }
    ByteArrayOutputStream anchor = new ByteArrayOutputStream();
    anchor.writeBytes(
        fields(
            (byte) 3,
            (byte) 0x42,
            "OTF2",
            (byte) 1,
            (byte) (major == 1 ? 1 : 2),
            (byte) major,
            (byte) minor,
            (byte) 0));
    anchor.writeBytes(
        fields(
            new Word(1 << 18),
            new Word(1 << 18),
            (byte) 1,
            (byte) 1,
            new Word(2),
            new Word(defined),
            "",
            "",
            ""));
    return Files.write(folder.resolve("t.otf2"), ended(anchor));
  }

  private static ByteArrayOutputStream chunk() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(fields((byte) 3, (byte) 0x42, new Word(1), new Word(0)));
    return out;
  }

  private static byte[] ended(ByteArrayOutputStream file) {
    file.writeBytes(new byte[] {2, 1});
    return file.toByteArray();
  }

  private static void record(ByteArrayOutputStream out, int type, Object... values) {
    byte[] fields = fields(values);
    out.write(type);
    out.write(fields.length);
    out.writeBytes(fields);
  }

  private static byte[] fields(Object... values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Object value : values) {
      if (value instanceof Byte octet) {
        out.write(octet);
      } else if (value instanceof String text) {
        out.writeBytes((text + "\0").getBytes(StandardCharsets.UTF_8));
      } else if (value instanceof Word word) {
        out.writeBytes(
            ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(word.value).array());
      } else if (((Number) value).longValue() == -1) {
        out.write(0xFF);
      } else {
        out.write(4);
        out.writeBytes(
            ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(((Number) value).intValue())
                .array());
      }
    }
    return out.toByteArray();
  }
}
