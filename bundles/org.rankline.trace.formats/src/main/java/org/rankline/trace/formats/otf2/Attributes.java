package org.rankline.trace.formats.otf2;

import org.rankline.trace.formats.otf2.Additions.Attribute;

/** The attributes of the event that is being read: its site, and what Rankline's export gave it. */
final class Attributes {
  // The first of each type, by the location's own ids.
  int callingContext = Codes.UNDEFINED;
  int source = Codes.UNDEFINED;

  private final long[] values = new long[Attribute.values().length];
  private int present;

  void read(Input in, boolean ours) throws Damage {
    for (int left = in.count(); left > 0; left--) {
      int id = in.id();
      int type = in.octet();
      long value = value(in, type);
      if (type == Codes.CALLING_CONTEXT && callingContext == Codes.UNDEFINED) {
        callingContext = (int) value;
      } else if (type == Codes.SOURCE_LOCATION && source == Codes.UNDEFINED) {
        source = (int) value;
      } else if (ours && id >= 0 && id < values.length) {
        values[id] = value;
        present |= 1 << id;
      }
    }
  }

  /** Short and real numbers have their full width; all else is packed. */
  private static long value(Input in, int type) throws Damage {
    return switch (type) {
      case Codes.UINT8, Codes.INT8 -> in.octet();
      case Codes.UINT16, Codes.INT16 -> in.bytes(Short.BYTES);
      case Codes.FLOAT -> in.bytes(Float.BYTES);
      case Codes.DOUBLE -> in.word();
      default -> in.number();
    };
  }

  boolean isEmpty() {
    return present == 0;
  }

  boolean has(Attribute attribute) {
    return (present & 1 << attribute.ordinal()) != 0;
  }

  /** 0 if it is absent. */
  long get(Attribute attribute) {
    return has(attribute) ? values[attribute.ordinal()] : 0;
  }

  void clear() {
    present = 0;
    callingContext = Codes.UNDEFINED;
    source = Codes.UNDEFINED;
  }
}
