package org.rankline.trace.formats.slog1;

import java.io.IOException;
import org.rankline.trace.formats.common.Faults;

/** Where the rows of a table begin, and how many of them the file can hold. */
record Table(long first, long rows) {
  /**
   * Reads the count that a table begins with.
   *
   * @param link where the header has the table's offset
   * @param rowBytes the least that a row takes
   */
  static Table find(Window in, String name, int link, long offset, int rowBytes, Faults faults)
      throws IOException {
    if (offset < Header.BYTES) {
      faults.add(link, "the header does not lead to the " + name);
      return new Table(0, 0);
    }
    if (!in.has(offset, Integer.BYTES)) {
      faults.add(in.size(), "the file ends before the " + name);
      return new Table(0, 0);
    }
    long rows = Integer.toUnsignedLong(in.at(offset, Integer.BYTES).getInt());
    long first = offset + Integer.BYTES;
    long room = (in.size() - first) / rowBytes;
    if (rows > room) {
      faults.add(offset, "the file is too short for all rows of the " + name);
    }
    return new Table(first, Math.min(rows, room));
  }
}
