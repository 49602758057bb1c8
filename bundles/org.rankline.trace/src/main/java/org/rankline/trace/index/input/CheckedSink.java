package org.rankline.trace.index.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.ViewMap;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Holds an added reader to the sink's contract, which the index takes on trust for speed. */
final class CheckedSink implements TraceSink {
  /** Carries a failure to write the index through the reader. */
  static final class Unwritten extends IOException {
    private static final long serialVersionUID = 1L;

    Unwritten(IOException cause) {
      super(cause);
    }
  }

  private interface Write {
    void run() throws IOException;
  }

  private final TraceSink sink;
  private final List<Category> definitions = new ArrayList<>();
  private final List<Set<Shape>> uses = new ArrayList<>();
  private int timelines;

  /** What {@link #withInfo} gave last. */
  private long info;

  CheckedSink(TraceSink sink) {
    this.sink = sink;
  }

  @Override
  public boolean advance(double fraction) {
    return sink.advance(fraction > 0 ? Math.min(1, fraction) : 0);
  }

  @Override
  public int timeline(int process, int thread) {
    require(process >= 0, "a negative process", process);
    require(thread >= 0, "a negative thread", thread);
    int timeline = sink.timeline(process, thread);
    timelines = Math.max(timelines, timeline + 1);
    return timeline;
  }

  @Override
  public void list(int timeline) {
    checkTimeline(timeline);
    sink.list(timeline);
  }

  @Override
  public int newCategory() {
    definitions.add(null);
    uses.add(EnumSet.noneOf(Shape.class));
    return sink.newCategory();
  }

  @Override
  public void define(int category, Category definition) {
    checkCategory(category);
    Objects.requireNonNull(definition.shape(), "a category has no shape");
    Objects.requireNonNull(definition.group(), "a category has no group");
    Objects.requireNonNull(definition.info().template(), "a category has no info template");
    definitions.set(category, definition);
    sink.define(category, definition);
  }

  @Override
  public long withInfo(long number, byte[] bytes, int length) throws IOException {
    require(number >= 0 && number <= MAX_NUMBER, "a number out of range", number);
    Objects.checkFromIndexSize(0, length, bytes.length);
    write(() -> info = sink.withInfo(number, bytes, length));
    return info;
  }

  @Override
  public void state(int timeline, int category, long start, long end, long value)
      throws IOException {
    check(timeline, category, Shape.STATE, start, value);
    checkTime(end);
    require(start <= end, "a state that ends before its start", start);
    write(() -> sink.state(timeline, category, start, end, value));
  }

  @Override
  public void event(int timeline, int category, long time, long value) throws IOException {
    check(timeline, category, Shape.EVENT, time, value);
    write(() -> sink.event(timeline, category, time, value));
  }

  @Override
  public void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException {
    check(from, category, Shape.ARROW, sent, value);
    checkTimeline(to);
    checkTime(received);
    write(() -> sink.arrow(from, sent, to, received, category, tag, value));
  }

  @Override
  public void loose(
      Oddity kind, int timeline, int category, long time, int peer, int tag, long value)
      throws IOException {
    check(timeline, category, kind.isMessage() ? Shape.ARROW : Shape.STATE, time, value);
    write(() -> sink.loose(kind, timeline, category, time, peer, tag, value));
  }

  @Override
  public void viewMap(ViewMap map) {
    Objects.requireNonNull(map.title(), "a view map has no title");
    for (ViewMap.Row row : map.rows()) {
      Objects.requireNonNull(row.label(), "a view map's row has no label");
      row.timelines().forEach(this::checkTimeline);
    }
    sink.viewMap(map);
  }

  @Override
  public void warn(String message) {
    sink.warn(Objects.requireNonNull(message, "a warning has no text"));
  }

  /** At the end of the reading: every category in use is defined, with the shape of its use. */
  void checkCategories() {
    for (int i = 0; i < uses.size(); i++) {
      for (Shape use : uses.get(i)) {
        Category category = definitions.get(i);
        require(category != null, "a category that was never defined", i);
        require(category.shape() == use, "a category that is used with another shape", i);
      }
    }
  }

  private void check(int timeline, int category, Shape shape, long time, long value) {
    checkTimeline(timeline);
    checkCategory(category);
    checkTime(time);
    require(value >= 0 && value <= MAX_NUMBER || value == info, "a value out of range", value);
    uses.get(category).add(shape);
  }

  private void checkTimeline(int timeline) {
    require(timeline >= 0 && timeline < timelines, "a timeline that the sink never gave", timeline);
  }

  private void checkCategory(int category) {
    require(
        category >= 0 && category < uses.size(), "a category that the sink never gave", category);
  }

  private static void checkTime(long time) {
    require(time >= -Limits.TIME && time <= Limits.TIME, "a time out of range", time);
  }

  private static void require(boolean condition, String fault, long number) {
    if (!condition) {
      throw new IllegalArgumentException(fault + ": " + number);
    }
  }

  private static void write(Write write) throws Unwritten {
    try {
      write.run();
    } catch (IOException e) {
      throw new Unwritten(e);
    }
  }
}
