package org.rankline.trace.formats.otf2;

import java.util.ArrayList;
import java.util.List;

/** What a location's own definition file says: its mapping tables and its clock's offsets. */
final class LocalDefinitions {
  private record Offset(long tick, long ticks) {}

  // Types of record.
  private static final int MAPPING_TABLE = 5;
  private static final int CLOCK_OFFSET = 6;

  // What a table maps.
  private static final int STRINGS = 0;
  private static final int REGIONS = 3;
  private static final int GROUPS = 4;
  private static final int METRICS = 5;
  private static final int COMMS = 6;
  private static final int WINDOWS = 8;
  private static final int SOURCES = 9;
  private static final int CONTEXTS = 10;
  private static final int GENERATORS = 11;
  private static final int IO_HANDLES = 13;

  IdMap regions = IdMap.IDENTITY;
  IdMap strings = IdMap.IDENTITY;
  IdMap groups = IdMap.IDENTITY;
  IdMap windows = IdMap.IDENTITY;
  IdMap comms = IdMap.IDENTITY;
  IdMap contexts = IdMap.IDENTITY;
  IdMap sources = IdMap.IDENTITY;
  IdMap generators = IdMap.IDENTITY;
  IdMap metrics = IdMap.IDENTITY;
  IdMap ioHandles = IdMap.IDENTITY;

  private final List<Offset> offsets = new ArrayList<>();
  private int interval;

  /** The table of strings is long, and seldom needed. */
  void read(Input in, boolean withStrings) throws Damage {
    for (int type = in.type(); type != Codes.END_OF_FILE; type = in.type()) {
      in.open();
      if (type == MAPPING_TABLE) {
        switch (in.octet()) {
          case REGIONS -> regions = IdMap.read(in);
          case STRINGS -> strings = withStrings ? IdMap.read(in) : strings;
          case GROUPS -> groups = IdMap.read(in);
          case WINDOWS -> windows = IdMap.read(in);
          case COMMS -> comms = IdMap.read(in);
          case CONTEXTS -> contexts = IdMap.read(in);
          case SOURCES -> sources = IdMap.read(in);
          case GENERATORS -> generators = IdMap.read(in);
          case METRICS -> metrics = IdMap.read(in);
          case IO_HANDLES -> ioHandles = IdMap.read(in);
          default -> {
            // No record that is shown has such an id.
          }
        }
      } else if (type == CLOCK_OFFSET) {
        Offset offset = new Offset(in.word(), in.number());
        if (!offsets.isEmpty() && offset.tick <= offsets.get(offsets.size() - 1).tick) {
          throw in.damaged();
        }
        offsets.add(offset);
      }
      in.close();
    }
  }

  /**
   * The global tick for a local one; they must be asked for in order. The offset is linear between
   * two measurements, and goes on so beyond the first and the last. As in OTF2's own reader, a
   * single measurement has no effect.
   */
  long correct(long tick) {
    if (offsets.size() < 2) {
      return tick;
    }
    while (interval + 2 < offsets.size() && tick > offsets.get(interval + 1).tick) {
      interval++;
    }
    Offset from = offsets.get(interval);
    Offset to = offsets.get(interval + 1);
    double slope = (double) (to.ticks - from.ticks) / (to.tick - from.tick);
    return tick + from.ticks + (long) Math.rint(slope * (tick - from.tick));
  }
}
