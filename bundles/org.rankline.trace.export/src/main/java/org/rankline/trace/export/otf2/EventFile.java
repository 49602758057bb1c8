package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.nio.file.Path;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.formats.otf2.EventType;

/** The events of one location. */
final class EventFile {
  static final int CHUNK = Codes.LEAST_CHUNK;

  private static final int TIME_STAMP_BYTES = 1 + Long.BYTES;

  private final ChunkedFile file;
  private final Fields fields = new Fields();
  private final Fields attributes = new Fields();
  private final Fields list = new Fields();
  private final Fields records = new Fields();
  private int attributeCount;
  private long tick;
  private long stamped = -1;
  private long firstTick = Long.MAX_VALUE;

  EventFile(Path path, int bufferBytes) {
    file = new ChunkedFile(path, CHUNK, bufferBytes);
  }

  void at(long tick) {
    this.tick = tick;
  }

  /** Gives the next event an attribute. */
  void attribute(Attribute attribute, long value) {
    attributes.id(attribute.ordinal()).octet(attribute.type()).number(value);
    attributeCount++;
  }

  /** Empty fields for the next event. */
  Fields fields() {
    return fields.clear();
  }

  /** Writes an event. Its attributes and a time stamp must be in the same chunk. */
  void write(int type, Fields values) throws IOException {
    records.clear();
    if (attributeCount > 0) {
      records.record(EventType.ATTRIBUTES, true, list.clear().id(attributeCount).add(attributes));
      attributes.clear();
      attributeCount = 0;
    }
    records.record(type, !EventType.isBare(type), values);
    boolean full = !file.hasRoom(TIME_STAMP_BYTES + records.length());
    if (full) {
      file.nextChunk();
    }
    if (full || tick != stamped) {
      file.append(list.clear().octet(EventType.TIME_STAMP).word(tick), 0);
      stamped = tick;
      firstTick = Math.min(firstTick, tick);
    }
    file.append(records, 1);
  }

  long firstTick() {
    return firstTick;
  }

  long lastTick() {
    return stamped;
  }

  /** Returns the number of events. */
  long finish() throws IOException {
    file.finish();
    return file.events();
  }
}
