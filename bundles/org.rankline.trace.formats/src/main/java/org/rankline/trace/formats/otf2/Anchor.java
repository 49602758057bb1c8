package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.rankline.trace.read.TraceFile;

/**
 * What the anchor file says about the archive's other files.
 *
 * @param additions its properties if Rankline wrote it, and otherwise none
 */
public record Anchor(
    String version, long eventChunk, long definitionChunk, Map<String, String> additions) {
  // Offsets in the file.
  private static final int ORDER = 1;
  private static final int TRACE_FORMAT = 8;
  private static final int VERSION = 9;
  private static final int EVENT_CHUNK = 12;
  private static final int DEFINITION_CHUNK = 20;
  private static final int SUBSTRATE = 28;
  private static final int COMPRESSION = 29;
  private static final int TEXTS = 46;

  /** As in OTF2's own reader, the trace format decides, and the library's version does not. */
  public static Anchor read(TraceFile file) throws IOException {
    ByteBuffer bytes = file.read(0, Codes.LEAST_CHUNK);
    if (bytes.limit() <= COMPRESSION) {
      throw file.error(bytes.limit(), "the anchor file is cut off");
    }
    if (bytes.get(ORDER) == Codes.LITTLE_ENDIAN) {
      bytes.order(ByteOrder.LITTLE_ENDIAN);
    } else if (bytes.get(ORDER) != Codes.BIG_ENDIAN) {
      throw file.error(ORDER, "an unknown byte order");
    }
    String version =
        bytes.get(VERSION) + "." + bytes.get(VERSION + 1) + "." + bytes.get(VERSION + 2);
    if (Byte.toUnsignedInt(bytes.get(TRACE_FORMAT)) > Codes.TRACE_FORMAT) {
      throw file.error(
          TRACE_FORMAT,
          "written by OTF2 " + version + " in a new layout; Rankline reads that of 1.x to 3.x");
    }
    if (bytes.get(SUBSTRATE) != Codes.PLAIN_FILES) {
      throw file.error(
          SUBSTRATE, "the events are not in plain files; record the run again without SIONlib");
    }
    if (bytes.get(COMPRESSION) > Codes.UNCOMPRESSED) {
      throw file.error(COMPRESSION, "the archive is compressed, which Rankline does not read");
    }
    return new Anchor(
        version,
        chunk(file, bytes, EVENT_CHUNK),
        chunk(file, bytes, DEFINITION_CHUNK),
        additions(file, bytes));
  }

  /** Whether Rankline wrote the archive. */
  public boolean isOurs() {
    return additions.containsKey(Additions.CAPABILITIES);
  }

  private static long chunk(TraceFile file, ByteBuffer bytes, int at) throws IOException {
    long size = bytes.getLong(at);
    if (size < Codes.LEAST_CHUNK || size > Codes.GREATEST_CHUNK) {
      throw file.error(at, "a chunk size of " + size + " bytes; OTF2 allows 256 KiB to 16 MiB");
    }
    return size;
  }

  private static Map<String, String> additions(TraceFile file, ByteBuffer bytes)
      throws IOException {
    Map<String, String> properties = new LinkedHashMap<>();
    bytes.position(Math.min(TEXTS, bytes.limit()));
    text(bytes); // machine
    if (text(bytes).equals(Additions.CREATOR)) {
      text(bytes); // description
      try {
        for (int left = bytes.getInt(); left > 0 && bytes.hasRemaining(); left--) {
          properties.put(text(bytes), text(bytes));
        }
        bytes.getLong(); // the trace's id, which shows that the last property is whole
      } catch (BufferUnderflowException e) {
        throw file.error(bytes.limit(), "the anchor file is cut off");
      }
    }
    return properties;
  }

  private static String text(ByteBuffer bytes) {
    int from = bytes.position();
    int length = 0;
    while (bytes.hasRemaining() && bytes.get() != 0) {
      length++;
    }
    return StandardCharsets.UTF_8.decode(bytes.slice(from, length)).toString();
  }
}
