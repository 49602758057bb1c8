package org.rankline.trace.formats.otf2;

import org.rankline.trace.formats.otf2.Additions.Attribute;

/** The attributes that Rankline's export gave to the event that is being read. */
final class Attributes {
  private final long[] values = new long[Attribute.values().length];
  private int present;

  void read(Input in) throws Damage {
    for (int left = in.count(); left > 0; left--) {
      int id = in.id();
      in.octet(); // type
      long value = in.number();
      if (id >= 0 && id < values.length) {
        values[id] = value;
        present |= 1 << id;
      }
    }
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
  }
}
