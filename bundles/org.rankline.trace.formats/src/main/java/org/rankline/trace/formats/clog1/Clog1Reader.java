package org.rankline.trace.formats.clog1;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.ColorNames;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Reads a CLOG-1 file twice. No custom says which events make a state, and most definitions come
 * last, so the first reading gathers only those.
 */
final class Clog1Reader implements TraceReader {
  /** The part of the time that the first reading takes, roughly. */
  private static final double FIRST_SHARE = 0.2;

  private final TraceFile file;

  /** By start event and by end event; null until they are read. */
  private Map<Integer, Definition> definitions;

  Clog1Reader(TraceFile file) {
    this.file = file;
  }

  @Override
  public String version() {
    return "1";
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    if (definitions == null) {
      Records records = new Records(file, done -> sink.advance(done * FIRST_SHARE));
      Map<Integer, Definition> found = definitions(records);
      if (records.interrupted()) {
        return true;
      }
      definitions = found;
    }
    Records records =
        new Records(file, done -> sink.advance(FIRST_SHARE + done * (1 - FIRST_SHARE)));
    new Events(records, definitions, sink).read();
    return true;
  }

  private static Map<Integer, Definition> definitions(Records records) throws IOException {
    Map<Integer, Definition> found = new HashMap<>();
    while (records.next()) {
      if (records.type() == Records.STATE_DEFINITION) {
        int start = records.integer(4);
        int end = records.integer(8);
        String name = records.text(40, 16);
        int rgb = ColorNames.rgb(records.text(16, 24));
        Category category =
            new Category(name.isEmpty() ? "state " + start : name, Shape.STATE, rgb);
        Definition definition = new Definition(start, end, category);
        found.put(start, definition);
        found.put(end, definition);
        if (found.size() > 2 * Limits.CATEGORIES) {
          throw new Limits.Exceeded(Limits.CATEGORIES, "categories");
        }
      }
    }
    return found;
  }
}
