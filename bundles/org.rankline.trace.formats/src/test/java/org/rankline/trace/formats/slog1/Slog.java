package org.rankline.trace.formats.slog1;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lays out a file of version 0.9, with its parts at fixed offsets and no statistics. */
final class Slog {
  static final int DIRECTORY = 4096;
  static final int FRAME_BYTES = 1024;
  static final int SLOTS = 4;
  static final int FIRST_FRAME = DIRECTORY + 20 + 24 * SLOTS;

  private static final int THREADS = 74;
  private static final int PROFILE = 256;

  private final List<int[]> threads = new ArrayList<>();
  private final List<int[]> definitions = new ArrayList<>();
  private final List<String> profile = new ArrayList<>();
  private final List<byte[]> frames = new ArrayList<>();

  Slog thread(int node, int thread, int rank) {
    threads.add(new int[] {node, thread, rank});
    return this;
  }

  Slog line(String text) {
    profile.add(text + "\n");
    return this;
  }

  /** A profile line, and a definition with an argument for each label. */
  Slog type(int type, int bebits, String name, int associations, String... labels) {
    definitions.add(new int[] {type, bebits, associations, labels.length});
    String tail =
        labels.length == 0 ? "0" : "1\t" + labels.length + "\t" + String.join("\t", labels);
    return line(type + "\t" + bebits + "\tMPI_state\0old \t" + name + "\0  \tred\t" + tail + "\t");
  }

  /** A frame of these sectors: current, incoming, passing and outgoing. */
  Slog frame(byte[][]... sectors) {
    ByteBuffer frame = ByteBuffer.allocate(FRAME_BYTES).position(32);
    for (int i = 0; i < sectors.length; i++) {
      int from = frame.position();
      Arrays.stream(sectors[i]).forEach(frame::put);
      frame.putInt(8 * i, frame.position() - from).putInt(8 * i + 4, sectors[i].length);
    }
    frames.add(frame.array());
    return this;
  }

  static byte[][] sector(byte[]... records) {
    return records;
  }

  /** A state of node 0 with fixed arguments; the words are its associations, then those. */
  static byte[] state(int type, int bebits, double start, double end, int address, int... words) {
    ByteBuffer out = head(34 + 4 * words.length, 64, type, bebits, start, end).putInt(address);
    Arrays.stream(words).forEach(out::putInt);
    return out.array();
  }

  /** An arrow from node 0 to node 1, with a vector of these values and an empty one. */
  static byte[] arrow(int type, double start, double end, int... values) {
    ByteBuffer out = head(45 + 4 * values.length, 128, type, 3, start, end);
    out.putChar((char) 1).put((byte) 0).putInt(0).putInt(0).putChar((char) values.length);
    Arrays.stream(values).forEach(out::putInt);
    return out.array();
  }

  private static ByteBuffer head(int size, int kind, int type, int bebits, double from, double to) {
    ByteBuffer out = ByteBuffer.allocate(size);
    out.putChar((char) size).putChar((char) kind).putChar((char) type).put((byte) bebits);
    return out.putDouble(from).putDouble(to - from).put(new byte[7]);
  }

  ByteBuffer bytes() {
    int definitionsAt = DIRECTORY - 4 - 7 * definitions.size();
    ByteBuffer out = ByteBuffer.allocate(FIRST_FRAME + FRAME_BYTES * frames.size());
    out.putLong(9).putInt(FRAME_BYTES).putInt(0).putInt(SLOTS).position(42);
    out.putLong(PROFILE).putLong(THREADS).putLong(definitionsAt).putLong(DIRECTORY);
    out.putInt(threads.size());
    threads.forEach(t -> out.putChar((char) t[0]).putInt(t[1]).putLong(0).putInt(t[2]));
    out.position(PROFILE).putInt(profile.size());
    out.put(String.join("", profile).getBytes(StandardCharsets.ISO_8859_1));
    out.position(definitionsAt).putInt(definitions.size());
    for (int[] d : definitions) {
      out.putChar((char) d[0]).put((byte) d[1]).putChar((char) d[2]).putChar((char) d[3]);
    }
    out.putInt(DIRECTORY + 16, frames.size());
    for (int i = 0; i < frames.size(); i++) {
      int at = FIRST_FRAME + i * FRAME_BYTES;
      out.putLong(DIRECTORY + 20 + 24 * i, at).put(at, frames.get(i));
    }
    return out.clear();
  }
}
