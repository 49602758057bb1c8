package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.rankline.trace.read.TraceFile;

/**
 * What the first kilobyte says: the version, then titles and values, each ended by a NUL.
 *
 * @param minor 44 in version 2.44
 * @param merged false for the temporary file of one process
 * @param blocksEnd where the communicator table begins, or else the file ends
 * @param worldSize the number of ranks, or -1
 */
record Preamble(
    int minor, ByteOrder order, boolean merged, int blockSize, long blocksEnd, long worldSize) {
  static final int BYTES = 1024;
  static final int NEWEST_MINOR = 44;

  private static final int FIRST_MINOR_WITH_COMMUNICATORS = 30;
  private static final int MINOR_OFFSET = "CLOG-02.".length();
  private static final int LEAST_BLOCK = 24;
  private static final int GREATEST_BLOCK = 1 << 30;

  static Preamble read(TraceFile file) throws IOException {
    if (file.size() < BYTES) {
      throw file.error(file.size(), "the file is cut off inside its header of 1024 bytes");
    }
    Text text = new Text(file, StandardCharsets.ISO_8859_1.decode(file.read(0, BYTES)).toString());
    long minor = text.number(MINOR_OFFSET);
    if (minor < 0 || minor > 99) {
      throw file.error(MINOR_OFFSET, "the CLOG2 version is not a number of two digits");
    }
    boolean bigEndian = text.flag("is_big_endian");
    // The title is in MPE's spelling, and came after the old layout.
    boolean merged =
        minor < FIRST_MINOR_WITH_COMMUNICATORS
            || text.find("is_finalzed") < 0
            || text.flag("is_finalzed");
    int at = text.require("block_size");
    long blockSize = text.number(at);
    if (blockSize < LEAST_BLOCK || blockSize > GREATEST_BLOCK) {
      throw file.error(
          at, "block_size is not a number from " + LEAST_BLOCK + " to " + GREATEST_BLOCK);
    }
    int world = text.find("max_comm_world_size");
    long table = text.tableOffset();
    return new Preamble(
        (int) minor,
        bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        merged,
        (int) blockSize,
        table > BYTES ? Math.min(table, file.size()) : file.size(),
        world < 0 ? -1 : text.number(world));
  }

  String version() {
    return (minor < 10 ? "2.0" : "2.") + minor;
  }

  /** Whether records have the short header, with no communicator or thread. */
  boolean oldLayout() {
    return minor < FIRST_MINOR_WITH_COMMUNICATORS;
  }

  /** The preamble, a character for each byte. */
  private record Text(TraceFile file, String all) {
    /** The offset of the title's value, or -1. */
    int find(String title) {
      String marked = "\0" + title + "=\0";
      int at = all.indexOf(marked);
      return at < 0 ? -1 : at + marked.length();
    }

    int require(String title) throws IOException {
      int at = find(title);
      if (at < 0) {
        throw file.error(0, "the CLOG2 header has no " + title);
      }
      return at;
    }

    boolean flag(String title) throws IOException {
      int at = require(title);
      return switch (value(at)) {
        case "TRUE" -> true;
        case "FALSE" -> false;
        default -> throw file.error(at, title + " is neither TRUE nor FALSE");
      };
    }

    /** The number at this offset, or -1. */
    long number(int at) {
      String value = value(at);
      return value.matches("[0-9]{1,18}") ? Long.parseLong(value) : -1;
    }

    /** Three values a, b and c mean a * b + c. */
    long tableOffset() {
      int a = find("commtable_fptr");
      if (a < 0) {
        return 0;
      }
      int b = end(a) + 1;
      return number(a) * number(b) + number(end(b) + 1);
    }

    private String value(int at) {
      return all.substring(Math.min(at, all.length()), end(at)).strip();
    }

    private int end(int at) {
      int end = all.indexOf(0, at);
      return end < 0 ? all.length() : end;
    }
  }
}
