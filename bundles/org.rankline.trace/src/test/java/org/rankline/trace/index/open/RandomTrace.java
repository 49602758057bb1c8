package org.rankline.trace.index.open;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.read.TraceSink;

/**
 * A trace made from a seed. Its drawables have the numbers that the index must end up with; the
 * sink is given them under others. It is short enough to be scanned a nanosecond at a time.
 */
public final class RandomTrace {
  /** How states lie in each other. */
  public enum Style {
    /** Nested, and each category at one depth only. */
    LAYERED,
    /** Nested, with recursion. */
    NESTED,
    /** Also overlapping without nesting. */
    TANGLED
  }

  /** The order in which the sink gets the drawables. */
  public enum Order {
    BY_END,
    REVERSED,
    SHUFFLED
  }

  public static final int STATE_CATEGORIES = 8;
  private static final int EVENT = STATE_CATEGORIES;
  private static final int ARROW = EVENT + 2;
  private static final int CATEGORIES = ARROW + 1;
  private static final long[] ORIGINS = {0, -5000, 1_790_000_000_000_000_000L};

  public final Random random;
  public final List<Timeline> timelines = new ArrayList<>();
  public final List<Category> categories = new ArrayList<>();

  /** In the order in which the sink gets them. States have no depth yet. */
  public final List<Drawable> drawables = new ArrayList<>();

  /** Holds every drawable. */
  public final TimeRange extent;

  private final Style style;

  /** A trace whose first timeline has about so many states. */
  public RandomTrace(long seed, int states, int rows, Style style, Order order) {
    random = new Random(seed);
    this.style = style;
    long origin = ORIGINS[random.nextInt(ORIGINS.length)];
    for (int i = 0; i < CATEGORIES; i++) {
      Shape shape = i < EVENT ? Shape.STATE : i < ARROW ? Shape.EVENT : Shape.ARROW;
      categories.add(new Category("" + (char) ('a' + i), shape, i, "", new InfoFormat("%d")));
    }
    long end = origin + 10;
    for (int row = 0; row < rows; row++) {
      timelines.add(new Timeline(row / 2 * 3, row % 2));
      int enough = drawables.size() + (row == 0 ? states : random.nextInt(states / rows + 1));
      long now = origin;
      while (drawables.size() < enough) {
        now = nest(row, 0, now + gap(), enough);
      }
      end = Math.max(end, now);
    }
    extent = new TimeRange(origin, end + 1);
    addOthers(states / 3);
    for (int i = 0; i < CATEGORIES; i++) {
      drawables.add(any(i, 0, origin, origin));
    }
    if (order == Order.SHUFFLED && style != Style.LAYERED) {
      Collections.shuffle(drawables, random);
    } else if (order == Order.REVERSED && style != Style.LAYERED) {
      Collections.reverse(drawables);
    } else {
      drawables.sort(Comparator.comparingLong(Drawable::end));
    }
  }

  /** Adds a state and those in it, and returns its end. */
  private long nest(int row, int depth, long start, int enough) {
    long now = start + gap();
    int most = random.nextInt(20) == 0 ? 60 : 3;
    int children = depth < STATE_CATEGORIES / 2 - 1 ? random.nextInt(most) : 0;
    for (int i = 0; i < children && drawables.size() < enough; i++) {
      now = nest(row, depth + 1, now, enough) + gap();
    }
    int category =
        style == Style.LAYERED ? 2 * depth + random.nextInt(2) : random.nextInt(STATE_CATEGORIES);
    drawables.add(any(category, row, start, now));
    return now;
  }

  /** Often none, and now and then long, so that dense stretches lie between thin ones. */
  private int gap() {
    return random.nextInt(100) == 0 ? random.nextInt(300) : Math.max(0, random.nextInt(8) - 3);
  }

  private void addOthers(int count) {
    for (int i = 0; i < count; i++) {
      int row = random.nextBoolean() ? 0 : random.nextInt(timelines.size());
      long start = random.nextLong(extent.from(), extent.to());
      long reach = random.nextInt(count) < 4 ? extent.length() : 40;
      long end = Math.min(extent.to() - 1, start + random.nextLong(reach));
      drawables.add(any(EVENT + random.nextInt(2), row, start, end));
      drawables.add(any(ARROW, row, start, end));
      if (style == Style.TANGLED) {
        for (int copies = 1 + random.nextInt(2); copies > 0; copies--) {
          drawables.add(any(random.nextInt(STATE_CATEGORIES), row, start, end));
        }
      }
      if (i % 8 == 0) {
        Oddity kind = Oddity.values()[random.nextInt(Oddity.values().length)];
        int category = kind.isMessage() ? ARROW : 0;
        drawables.add(new Drawable.Loose(row, category, start, kind, i % 3 - 1, -i, i, info()));
      }
    }
  }

  private Drawable any(int category, int row, long start, long end) {
    long number = random.nextLong(TraceSink.MAX_NUMBER + 1);
    if (category < EVENT) {
      return new Drawable.State(row, category, start, end, 0, number, info());
    }
    if (category < ARROW) {
      return new Drawable.Event(row, category, start, info());
    }
    int target = random.nextInt(timelines.size());
    return random.nextInt(5) == 0
        ? new Drawable.Arrow(row, category, end, target, start, random.nextInt(), number, info())
        : new Drawable.Arrow(row, category, start, target, end, random.nextInt(), number, info());
  }

  private String info() {
    return random.nextInt(10) == 0 ? Integer.toString(random.nextInt()) : "";
  }

  /** A range of any scale, whose ends are often those of drawables, and sometimes outside. */
  public TimeRange range() {
    long one = instant();
    long other = random.nextBoolean() ? instant() : one + random.nextInt(1 << random.nextInt(14));
    return new TimeRange(Math.min(one, other), Math.max(one, other));
  }

  private long instant() {
    Drawable some = drawables.get(random.nextInt(drawables.size()));
    return switch (random.nextInt(3)) {
      case 0 -> some.start();
      case 1 -> some.end();
      default -> random.nextLong(extent.from() - 50, extent.to() + 50);
    };
  }

  boolean play(TraceSink sink) throws IOException {
    int[] rows = new int[timelines.size()];
    for (int i = rows.length - 1; i >= 0; i--) {
      rows[i] = sink.timeline(timelines.get(i).process(), timelines.get(i).thread());
      sink.list(rows[i]);
    }
    sink.timeline(1, 0); // Never used, like the next.
    sink.newCategory();
    int[] numbers = new int[CATEGORIES];
    for (int i = CATEGORIES - 1; i >= 0; i--) {
      numbers[i] = sink.newCategory();
    }
    for (Drawable each : drawables) {
      int row = rows[each.timeline()];
      int category = numbers[each.category()];
      if (each instanceof Drawable.State s) {
        sink.state(row, category, s.start(), s.end(), value(sink, s.communicator(), s));
      } else if (each instanceof Drawable.Arrow a) {
        long value = value(sink, a.bytes(), a);
        sink.arrow(row, a.sent(), rows[a.target()], a.received(), category, a.tag(), value);
      } else if (each instanceof Drawable.Loose l) {
        long value = value(sink, l.bytes(), l);
        sink.loose(l.kind(), row, category, l.start(), l.peer(), l.tag(), value);
      } else {
        sink.event(row, category, each.start(), value(sink, 0, each));
      }
    }
    sink.advance(1);
    for (int i = 0; i < CATEGORIES; i++) {
      sink.define(numbers[i], categories.get(i));
    }
    return true;
  }

  private static long value(TraceSink sink, long number, Drawable drawable) throws IOException {
    if (drawable.info().isEmpty()) {
      return number;
    }
    byte[] bytes = ByteBuffer.allocate(4).putInt(Integer.parseInt(drawable.info())).array();
    return sink.withInfo(number, bytes, bytes.length);
  }

  /** Indexes the trace in a folder of its own, and runs the check. */
  public void indexed(Consumer<Query> check) throws IOException {
    Path folder = Files.createTempDirectory("rankline");
    Traces traces = new Traces(List.of(new FakeFormat(this::play)), folder, Long.MAX_VALUE);
    try (Trace trace = traces.open(Files.writeString(folder.resolve("t"), "T"), Progress.NONE);
        Query query = trace.query()) {
      check.accept(query);
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }
}
