package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.MpeConventions;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.read.TraceSink;

/** The file's categories by index, and stand-ins for those that it has lost. */
final class Categories {
  /** A category, with its number in the sink. */
  record Entry(int number, Shape shape, Fields fields) {}

  private static final Shape[] SHAPES = {Shape.EVENT, Shape.STATE, Shape.ARROW};
  private static final int STATISTICS_BYTES = 16;

  private final TraceSink sink;
  private final List<Entry> entries = new ArrayList<>();
  private final NumberMap defined = new NumberMap();
  private final NumberMap standIns = new NumberMap();
  private boolean whole;

  Categories(TraceSink sink) {
    this.sink = sink;
  }

  /** Reads the table. What precedes any damage is kept. */
  void read(Input in, Header header) throws IOException, Damage {
    in.enter(header.categories());
    for (int left = in.count(); left > 0; left--) {
      int index = in.i32();
      String name = in.text();
      int shape = in.i32();
      int rgb = in.i32() & 0xFFFFFF;
      in.skip(2); // whether the colour may be changed, and the line width
      List<String> labels = new ArrayList<>();
      for (int count = in.u16(); count > 0; count--) {
        labels.add(in.text());
      }
      String types = in.text(StandardCharsets.ISO_8859_1);
      in.skip((long) in.u16() * Integer.BYTES); // methods
      in.skip(header.hasStatistics() ? STATISTICS_BYTES : 0);
      // A category of another shape is left undefined: its drawables then get a stand-in.
      if (shape >= 0 && shape < SHAPES.length) {
        defined.putIfAbsent(index, add(index, name, SHAPES[shape], rgb, new Fields(labels, types)));
      }
    }
    in.requireEnd();
    whole = true;
  }

  /** Whether the table was read to its end. */
  boolean isWhole() {
    return whole;
  }

  /** Null if the file does not define it. */
  Entry get(int index) {
    int position = defined.get(index);
    return position == NumberMap.ABSENT ? null : entries.get(position);
  }

  /** A category such as "state 7", for an index that the file does not define. */
  Entry standIn(int index, Shape shape) {
    long key = Keys.of(shape.ordinal(), index);
    if (standIns.get(key) == NumberMap.ABSENT) {
      standIns.putIfAbsent(key, add(index, "", shape, Category.NO_COLOR, Fields.NONE));
    }
    return entries.get(standIns.get(key));
  }

  private int add(int index, String name, Shape shape, int rgb, Fields fields) {
    int number = sink.newCategory();
    String shown = name.isEmpty() ? shape.word() + " " + index : name;
    MpeConventions.define(sink, number, new Category(shown, shape, rgb, "", fields.format()));
    entries.add(new Entry(number, shape, fields));
    return entries.size() - 1;
  }
}
