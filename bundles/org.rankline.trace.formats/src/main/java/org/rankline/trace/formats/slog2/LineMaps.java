package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.model.Limits;

/** Reads the table of line maps. */
final class LineMaps {
  private static final int MOST_MAPS = 32;
  private static final int MOST_COLUMNS = 32;
  private static final int MOST_CELLS = 4 * Limits.MEMBERS;

  private final List<LineMap> maps = new ArrayList<>();
  private long cellsRead;

  /** The maps that were whole, in the file's order. */
  List<LineMap> all() {
    return maps;
  }

  void read(Input in, Header header) throws IOException, Damage {
    if (header.isFinalised() && header.lineMaps().isAbsent()) {
      return; // A file need not have any.
    }
    in.enter(header.lineMaps());
    for (int left = in.count(); left > 0; left--) {
      if (maps.size() == MOST_MAPS) {
        throw new Damage(in.position(), "there are more than " + MOST_MAPS);
      }
      maps.add(map(in));
    }
    in.requireEnd();
  }

  private LineMap map(Input in) throws IOException, Damage {
    long offset = in.position();
    String title = in.text();
    int count = in.count();
    if (count == 0 || count > MOST_COLUMNS) {
      throw new Damage(offset, "a map has no columns, or more than " + MOST_COLUMNS);
    }
    List<String> columns = new ArrayList<>();
    while (columns.size() < count) {
      columns.add(in.text());
    }
    long size = in.count() * (count + 1L);
    in.require(size * Integer.BYTES);
    cellsRead += size;
    if (cellsRead > MOST_CELLS) {
      throw new Limits.Exceeded(MOST_CELLS, "numbers in view maps");
    }
    int[] cells = new int[(int) size];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = in.i32();
    }
    in.skip((long) in.u16() * Integer.BYTES); // methods
    return new LineMap(title, columns, cells);
  }
}
