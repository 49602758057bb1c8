package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.rankline.trace.read.TraceFile;

/** The version, and where the tables are. A converter fills in those places last. */
record Header(String version, Block categories, Block lineMaps, Block directory) {
  static final int BYTES = 108;
  static final String NEWEST = "2.0.6";

  private static final int VERSION_OFFSET = 7;
  private static final int VERSION_BYTES = 5;

  static Header read(TraceFile file) throws IOException {
    if (file.size() < BYTES) {
      throw file.error(file.size(), "the file is cut off inside its header of 108 bytes");
    }
    ByteBuffer in = file.read(0, BYTES);
    String version =
        StandardCharsets.ISO_8859_1.decode(in.slice(VERSION_OFFSET, VERSION_BYTES)).toString();
    if (!version.matches("2\\.[0-9]\\.[0-9]")) {
      throw file.error(VERSION_OFFSET, "the SLOG-2 version is not of the form " + NEWEST);
    }
    return new Header(version, block(in, 24), block(in, 48), block(in, 72));
  }

  private static Block block(ByteBuffer in, int at) {
    return new Block(in.getLong(at), in.getInt(at + Long.BYTES));
  }

  /** Whether each category ends with its statistics. */
  boolean hasStatistics() {
    return version.compareTo(NEWEST) >= 0;
  }

  boolean isFinalised() {
    return !categories.isAbsent() || !lineMaps.isAbsent() || !directory.isAbsent();
  }
}
