package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.formats.common.Faults;

/** The record definitions: how many associations and fixed arguments a record has. */
final class Definitions {
  /** The counts of one type and bebits. */
  record Definition(int associations, int arguments) {}

  private static final int ROW_BYTES = 7;

  private final Map<Integer, Definition> byKey = new HashMap<>();

  private final long end;

  Definitions(Window in, Header header, Faults faults) throws IOException {
    Table table =
        Table.find(
            in,
            "record definitions",
            Header.DEFINITIONS_AT,
            header.definitions(),
            ROW_BYTES,
            faults);
    for (long row = 0; row < table.rows(); row++) {
      ByteBuffer cells = in.at(table.first() + row * ROW_BYTES, ROW_BYTES);
      int type = cells.getChar();
      int bebits = Byte.toUnsignedInt(cells.get());
      if (bebits <= Bebits.WHOLE) {
        byKey.putIfAbsent(
            Bebits.key(type, bebits), new Definition(cells.getChar(), cells.getChar()));
      }
    }
    end = table.first() + table.rows() * ROW_BYTES;
  }

  /** The definition, or null. */
  Definition of(int type, int bebits) {
    return byKey.get(Bebits.key(type, bebits));
  }

  /** The offset after the table, where the writer puts the first directory; 0 without a table. */
  long end() {
    return end;
  }
}
