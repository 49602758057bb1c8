package org.rankline.trace.formats.slog2;

import java.io.IOException;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Times;
import org.rankline.trace.read.TraceSink;

/**
 * Gives the sink the drawables of nodes. Each drawable is in just one node, of any depth. The
 * previews that follow them in an inner node only summarise its children, and are never read.
 */
final class Nodes {
  /** A node and its directory entry both begin with a span, an id and a pointer to the node. */
  static final int HEAD_BYTES = 34;

  static final int POINTER_OFFSET = 22;

  private static final int PRIMITIVE = 0;
  private static final int COMPOSITE = 1;
  private static final int POINT_BYTES = 12;
  private static final int REPORT_BYTES = 1 << 19;

  private final Input in;
  private final long fileSize;
  private final Categories categories;
  private final Lines lines;
  private final Faults faults;
  private final TraceSink sink;
  private final byte[] info = new byte[Limits.TEXT];
  private long nextReport;
  private boolean wanted = true;

  Nodes(
      Input in, long fileSize, Categories categories, Lines lines, Faults faults, TraceSink sink) {
    this.in = in;
    this.fileSize = fileSize;
    this.categories = categories;
    this.lines = lines;
    this.faults = faults;
    this.sink = sink;
  }

  /** False once the sink has had enough. */
  boolean wanted() {
    return wanted;
  }

  /** Reads a node as far as it is whole. */
  void read(Block node) throws IOException {
    try {
      in.enter(node);
      in.skip(POINTER_OFFSET);
      if (in.pointer().offset() != node.offset()) {
        throw new Damage(node.offset(), "the directory points at no node");
      }
      list(false);
      if (wanted) {
        list(true);
      }
    } catch (Damage e) {
      faults.add(e.offset, e.getMessage() + "; the rest of that node's drawables are missing");
    }
  }

  private void list(boolean ofStates) throws IOException, Damage {
    for (int left = in.count(); advance() && left > 0; left--) {
      int tag = in.i8();
      if (tag == PRIMITIVE) {
        primitive(ofStates);
      } else if (tag == COMPOSITE) {
        in.skip(Integer.BYTES);
        in.skip(in.u16());
        for (int members = in.u16(); members > 0 && advance(); members--) {
          primitive(ofStates);
        }
      } else {
        throw new Damage(in.position() - 1, "a drawable is neither a primitive nor a composite");
      }
    }
  }

  private boolean advance() {
    if (wanted && in.position() >= nextReport) {
      nextReport = in.position() + REPORT_BYTES;
      wanted = sink.advance((double) in.position() / fileSize);
    }
    return wanted;
  }

  private void primitive(boolean amongStates) throws IOException, Damage {
    long offset = in.position();
    int index = in.i32();
    int length = in.u16();
    in.bytes(info, length);
    int points = in.u16();
    if (points == 0) {
      throw new Damage(offset, "a drawable has no points");
    }
    double first = in.f64();
    int from = in.i32();
    double last = first;
    int to = from;
    if (points > 1) {
      in.skip((points - 2L) * POINT_BYTES);
      last = in.f64();
      to = in.i32();
    }
    if (!Times.isValid(first) || !Times.isValid(last)) {
      faults.add(offset, "skipped a drawable whose time is not a number or out of range");
      return;
    }
    Categories.Entry category = categories.get(index);
    if (category == null) {
      if (categories.isWhole()) {
        faults.add(offset, "a drawable's category is not defined, and goes by its number");
      }
      Shape shape = amongStates && from == to ? Shape.STATE : Shape.ARROW;
      category = categories.standIn(index, points == 1 ? Shape.EVENT : shape);
    }
    draw(offset, category, length, Times.nanos(first), from, Times.nanos(last), to);
  }

  private void draw(
      long offset, Categories.Entry category, int length, long first, int from, long last, int to)
      throws IOException {
    Fields fields = category.fields();
    int timeline = lines.timeline(from);
    if (category.shape() == Shape.EVENT) {
      sink.event(timeline, category.number(), first, fields.value(sink, 0, info, length));
    } else if (category.shape() == Shape.STATE) {
      if (last < first) {
        faults.add(offset, "a state ends before it starts, and is shown with no length");
      }
      long value = fields.value(sink, lines.communicator(from), info, length);
      sink.state(timeline, category.number(), first, Math.max(first, last), value);
    } else {
      long size = fields.size(info, length);
      if (size < 0 || size > TraceSink.MAX_NUMBER) {
        faults.add(offset, "a message has an impossible size, and is counted as empty");
        size = 0;
      }
      long value = fields.isJustEnvelope() ? size : fields.value(sink, size, info, length);
      sink.arrow(
          timeline,
          first,
          lines.timeline(to),
          last,
          category.number(),
          fields.tag(info, length),
          value);
    }
  }
}
