package org.rankline.trace.formats.otf2;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.model.Limits;

/** The global definitions of calling contexts, source code locations and interrupt generators. */
final class StackDefinitions {
  /** The fields of a calling context. */
  enum Field {
    REGION,
    SOURCE,
    PARENT
  }

  private static final int FIELDS = 3;

  /** Pairs of a file's name and a line. */
  final Map<Integer, Long> sources = new HashMap<>();

  /** The nanoseconds between the samples of each generator that goes by time. */
  final Map<Integer, Long> periods = new HashMap<>();

  private final NumberMap positions = new NumberMap();
  private int[] fields = new int[FIELDS];

  void readContext(Input in) throws Damage {
    int id = in.id();
    int at = FIELDS * positions.size();
    if (at == fields.length) {
      fields = Arrays.copyOf(fields, 2 * at);
    }
    for (int field = 0; field < FIELDS; field++) {
      fields[at + field] = in.left() > 0 ? in.id() : Codes.UNDEFINED;
    }
    if (id != Codes.UNDEFINED) {
      positions.putIfAbsent(id, positions.size());
    }
    if (positions.size() > Limits.CONTEXTS) {
      throw new Limits.Exceeded(Limits.CONTEXTS, "calling contexts");
    }
  }

  void readSource(Input in) throws Damage {
    sources.putIfAbsent(in.id(), Keys.of(in.id(), in.id()));
    if (sources.size() > Limits.FRAMES) {
      throw new Limits.Exceeded(Limits.FRAMES, "source code locations");
    }
  }

  /** Before OTF2 2.0 it had a unit in words and a period, which are too short for this. */
  void readGenerator(Input in) throws Damage {
    int id = in.id();
    in.id(); // name
    if (in.left() >= 4 && in.octet() == Codes.BY_TIME) {
      double scale = Codes.scale(in.octet(), in.number());
      long nanos = in.left() > 0 ? Math.round(1e9 * scale * in.number()) : 0;
      if (nanos > 0) {
        periods.putIfAbsent(id, nanos);
      }
    }
  }

  int contexts() {
    return positions.size();
  }

  /** The place of a calling context among them all, or {@link NumberMap#ABSENT}. */
  int position(int context) {
    return positions.get(context);
  }

  /** {@link Codes#UNDEFINED} if the position is absent. */
  int field(int position, Field field) {
    return position < 0 ? Codes.UNDEFINED : fields[FIELDS * position + field.ordinal()];
  }
}
