package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.formats.slog1.Definitions.Definition;
import org.rankline.trace.model.Times;
import org.rankline.trace.read.TraceSink;

/** Turns interval records into states, arrows and pieces. */
final class Records {
  /** Size, record type, interval type, bebits, start, duration and origin. */
  static final int LEAST_BYTES = 30;

  private static final int PLACE_BYTES = 7;

  // Bits of the record type.
  private static final int FIXED = 64;
  private static final int ARROW = 128;

  private final Header header;
  private final Threads threads;
  private final Profile profile;
  private final Definitions definitions;
  private final Pieces pieces;
  private final TraceSink sink;
  private final Faults faults;
  private final NumberMap categories = new NumberMap();
  private final BitSet backward = new BitSet();

  Records(
      Window in,
      Header header,
      Definitions definitions,
      Pieces pieces,
      TraceSink sink,
      Faults faults)
      throws IOException {
    this.header = header;
    this.definitions = definitions;
    this.pieces = pieces;
    this.sink = sink;
    this.faults = faults;
    threads = new Threads(in, header, sink, faults);
    profile = new Profile(in, header, faults);
  }

  /** Decodes the record at this offset, of which {@code in} holds all. */
  void decode(long offset, ByteBuffer in) throws IOException {
    in.getChar(); // The size.
    int recordType = in.getChar();
    int type = in.getChar();
    int bebits = Byte.toUnsignedInt(in.get());
    double from = in.getDouble();
    double to = from + in.getDouble();
    if (recordType > 0xFF || bebits > Bebits.WHOLE) {
      faults.add(offset, "a record of an unknown kind is left out");
      return;
    }
    if (!Times.isValid(from) || !Times.isValid(to)) {
      faults.add(offset, "a record with an impossible time is left out");
      return;
    }
    boolean arrow = (recordType & ARROW) != 0;
    long origin = place(in);
    boolean fits = !arrow || in.remaining() >= PLACE_BYTES;
    long destination = arrow && fits ? place(in) : origin;
    String info = fits ? info(offset, in, (recordType & FIXED) != 0, type, bebits) : null;
    if (info == null) {
      faults.add(offset, "a record whose size does not fit its definition is left out");
      return;
    }
    int timeline = timeline(origin);
    int category = category(type, arrow ? Shape.ARROW : Shape.STATE);
    long start = Times.nanos(from);
    long end = Times.nanos(to);
    if (arrow) {
      int other = timeline(destination);
      long value = InfoText.store(info, sink);
      if (backward.get(category)) {
        sink.arrow(other, end, timeline, start, category, 0, value);
      } else {
        sink.arrow(timeline, start, other, end, category, 0, value);
      }
      return;
    }
    if (end < start) {
      faults.add(offset, "a state ends before it starts, and is given no length");
      end = start;
    }
    if (bebits == Bebits.WHOLE) {
      sink.state(timeline, category, start, end, InfoText.store(info, sink));
    } else {
      pieces.add(new Pieces.Piece(offset, timeline, category, bebits, start, end, info));
    }
  }

  private String info(long offset, ByteBuffer in, boolean fixed, int type, int bebits) {
    Definition definition = definitions.of(type, bebits);
    if (definition == null) {
      faults.add(offset, "a record has no definition, and is shown without its arguments");
      return "";
    }
    List<String> labels = definition.arguments() > 0 ? profile.labels(type, bebits) : List.of();
    return InfoText.of(in, header.isExtended(), fixed, definition, labels);
  }

  /** Node and thread. The CPU between them is no part of a timeline, since threads move. */
  private static long place(ByteBuffer in) {
    int node = in.getChar();
    in.get();
    return Keys.of(node, in.getInt());
  }

  private int timeline(long place) {
    return threads.timeline(Keys.high(place), Keys.low(place));
  }

  private int category(int type, Shape shape) {
    long key = Keys.of(shape.ordinal(), type);
    int category = categories.get(key);
    if (category == NumberMap.ABSENT) {
      Profile.Line line = profile.of(type);
      category = sink.newCategory();
      sink.define(category, line.category(shape));
      backward.set(category, line.isBackward());
      categories.putIfAbsent(key, category);
    }
    return category;
  }
}
