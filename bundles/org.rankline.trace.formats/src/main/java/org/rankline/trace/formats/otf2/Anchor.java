package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.rankline.trace.read.TraceFile;

/** What the anchor file says about the archive's other files. */
record Anchor(String version, long eventChunk, long definitionChunk) {
  // Offsets in the file.
  private static final int ORDER = 1;
  private static final int TRACE_FORMAT = 8;
  private static final int VERSION = 9;
  private static final int EVENT_CHUNK = 12;
  private static final int DEFINITION_CHUNK = 20;
  private static final int SUBSTRATE = 28;
  private static final int COMPRESSION = 29;
  private static final int BYTES = 30;

  private static final int NEWEST_TRACE_FORMAT = 2;
  private static final int PLAIN_FILES = 1;
  private static final int UNCOMPRESSED = 1;

  static Anchor read(TraceFile file) throws IOException {
    ByteBuffer bytes = file.read(0, BYTES);
    if (bytes.limit() < BYTES) {
      throw file.error(bytes.limit(), "the anchor file is cut off");
    }
    if (bytes.get(ORDER) == Input.LITTLE_ENDIAN) {
      bytes.order(ByteOrder.LITTLE_ENDIAN);
    } else if (bytes.get(ORDER) != Input.BIG_ENDIAN) {
      throw file.error(ORDER, "an unknown byte order");
    }
    int major = bytes.get(VERSION);
    String version = major + "." + bytes.get(VERSION + 1) + "." + bytes.get(VERSION + 2);
    if (major < 2 || bytes.get(TRACE_FORMAT) > NEWEST_TRACE_FORMAT) {
      throw file.error(VERSION, "written by OTF2 " + version + "; Rankline reads 2.x and 3.x");
    }
    if (bytes.get(SUBSTRATE) != PLAIN_FILES) {
      throw file.error(
          SUBSTRATE, "the events are not in plain files; record the run again without SIONlib");
    }
    if (bytes.get(COMPRESSION) > UNCOMPRESSED) {
      throw file.error(COMPRESSION, "the archive is compressed, which Rankline does not read");
    }
    return new Anchor(
        version, chunk(file, bytes, EVENT_CHUNK), chunk(file, bytes, DEFINITION_CHUNK));
  }

  private static long chunk(TraceFile file, ByteBuffer bytes, int at) throws IOException {
    long size = bytes.getLong(at);
    if (size < 256 << 10 || size > 16 << 20) {
      throw file.error(at, "a chunk size of " + size + " bytes; OTF2 allows 256 KiB to 16 MiB");
    }
    return size;
  }
}
