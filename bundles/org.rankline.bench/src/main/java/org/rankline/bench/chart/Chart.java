package org.rankline.bench.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rankline.bench.chart.Curve.Sample;

/** Curves against the message size, on logarithmic axes. */
public record Chart(String quantity, String unit, List<Curve> curves) implements Picture {
  private static final int GAP = 6;
  private static final int KEY_LINE = 20;
  private static final int OPAQUE = 255;
  private static final int BAND = 50;
  private static final double MARGIN = 1.45;
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");
  private static final int[][] SHAPES = {
    {-1, -3, 1, -3, 3, -1, 3, 1, 1, 3, -1, 3, -3, 1, -3, -1},
    {-3, -3, 3, -3, 3, 3, -3, 3},
    {0, -4, 4, 3, -4, 3},
    {0, -4, 4, 0, 0, 4, -4, 0},
    {0, 4, 4, -3, -4, -3}
  };

  /** Copies the list. */
  public Chart {
    curves = List.copyOf(curves);
  }

  /** Whether there is nothing to draw. */
  public boolean isEmpty() {
    return samples().isEmpty();
  }

  /** A size in the largest unit that divides it. */
  public static String size(long bytes) {
    int unit = bytes == 0 ? 0 : Math.min(UNITS.size() - 1, Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> 10 * unit) + " " + UNITS.get(unit);
  }

  /** The sizes that any curve has, ascending. */
  public long[] sizes() {
    return samples().stream().mapToLong(Sample::bytes).distinct().sorted().toArray();
  }

  @Override
  public void draw(Pen pen, Palette colours, int width, int height) {
    plot(pen, colours, width, height, x -> Optional.empty());
  }

  /** Draws the chart, with the values of the size that is nearest to a pointer's x. */
  public void drawPointedAt(Pen pen, Palette colours, int width, int height, int pointer) {
    plot(
        pen,
        colours,
        width,
        height,
        x ->
            LongStream.of(sizes())
                .boxed()
                .min(Comparator.comparingLong(size -> Math.abs(x.pixel(size) - pointer))));
  }

  /** Draws the chart, with the values of one of its sizes. */
  public void drawReading(Pen pen, Palette colours, int width, int height, long size) {
    plot(pen, colours, width, height, x -> Optional.of(size));
  }

  private void plot(
      Pen pen, Palette colours, int width, int height, Function<SizeAxis, Optional<Long>> reading) {
    pen.fill(colours.background(), OPAQUE, Pen.box(0, 0, width, height));
    if (isEmpty()) {
      return;
    }
    int top = key(pen, colours, width, height) + GAP;
    DoubleSummaryStatistics values =
        samples().stream()
            .flatMapToDouble(
                s ->
                    s.hasBand()
                        ? DoubleStream.of(s.value(), s.low(), s.high())
                        : DoubleStream.of(s.value()))
            .summaryStatistics();
    int bottom = height - pen.lineHeight() - GAP;
    if (bottom <= top) {
      return;
    }
    LogAxis y =
        new LogAxis(
            Math.max(Double.MIN_NORMAL, values.getMin() / MARGIN),
            Math.min(Double.MAX_VALUE, values.getMax() * MARGIN),
            bottom,
            top);
    List<Double> ticks = y.ticks(pen.lineHeight());
    int left = ticks.stream().mapToInt(t -> pen.width(number(t))).max().orElse(0) + 2 * GAP;
    int right = width - 2 * GAP;
    if (right <= left) {
      return;
    }
    SizeAxis x = SizeAxis.of(sizes(), MARGIN, left, right);
    for (double tick : ticks) {
      String label = number(tick);
      int at = y.pixel(tick);
      pen.line(colours.grid(), 1, left, at, right, at);
      pen.text(label, left - GAP - pen.width(label), at - pen.lineHeight() / 2, colours.text());
    }
    sizeTicks(pen, colours, x, y, width);
    curves.forEach(curve -> band(pen, colours.curve(curve.style()), curve, x, y));
    for (int i = curves.size() - 1; i >= 0; i--) {
      line(pen, colours, curves.get(i), x, y);
    }
    reading.apply(x).ifPresent(size -> hover(pen, colours, size, x, y));
  }

  /** What each curve has at this size, in the order of the curves. */
  public List<String> valuesAt(long bytes) {
    return curves.stream().map(c -> c.at(bytes).map(this::describe).orElse("absent")).toList();
  }

  private String describe(Sample sample) {
    String spread =
        sample.hasBand() ? " (" + number(sample.low()) + " to " + number(sample.high()) + ")" : "";
    return (number(sample.value()) + " " + unit + spread + "  " + sample.note()).strip();
  }

  private List<Sample> samples() {
    return curves.stream().flatMap(curve -> curve.samples().stream()).toList();
  }

  /** Flows the title and the key over up to a third of the height; returns where they end. */
  private int key(Pen pen, Palette colours, int width, int height) {
    String title = quantity + ", " + unit;
    int line = pen.lineHeight();
    int x = pen.width(title) + 4 * GAP;
    int y = GAP / 2;
    pen.text(title, GAP, y, colours.text());
    for (int i = 0; i < curves.size(); i++) {
      Curve curve = curves.get(i);
      String name = shorten(pen, curve.name(), width - KEY_LINE - 4 * GAP);
      int room = KEY_LINE + GAP + pen.width(name);
      if (x + room > width - GAP) {
        x = GAP;
        y += line;
      }
      if (y + line > height / 3 && i < curves.size() - 1) {
        pen.text("and " + (curves.size() - i) + " more", x, y, colours.text());
        break;
      }
      sign(pen, colours, curve, x, y + line / 2);
      pen.text(name, x + KEY_LINE + GAP, y, colours.text());
      x += room + 3 * GAP;
    }
    return y + line;
  }

  private static void sizeTicks(Pen pen, Palette colours, SizeAxis x, LogAxis y, int width) {
    for (long tick : x.ticks(pen.width("256 MiB") + 2 * GAP)) {
      String label = size(tick);
      int at = x.pixel(tick);
      int from = Math.min(at - pen.width(label) / 2, width - pen.width(label) - 2);
      pen.line(colours.grid(), 1, at, y.end(), at, y.start());
      pen.text(label, from, y.start() + GAP / 2, colours.text());
    }
    pen.line(colours.text(), 1, x.axis().start(), y.start(), x.axis().end(), y.start());
  }

  private static void band(Pen pen, int colour, Curve curve, SizeAxis x, LogAxis y) {
    List<Sample> spread = curve.samples().stream().filter(Sample::hasBand).toList();
    int[] outline = new int[4 * spread.size()];
    for (int i = 0; i < spread.size(); i++) {
      Sample sample = spread.get(i);
      int back = outline.length - 2 * i - 2;
      outline[2 * i] = x.pixel(sample.bytes());
      outline[2 * i + 1] = y.pixel(sample.high());
      outline[back] = outline[2 * i];
      outline[back + 1] = y.pixel(sample.low());
    }
    if (spread.size() == 1) {
      pen.fill(
          colour, BAND, Pen.box(outline[0] - GAP, outline[1], 2 * GAP, outline[3] - outline[1]));
    } else if (!spread.isEmpty()) {
      pen.fill(colour, BAND, outline);
    }
  }

  private static void line(Pen pen, Palette colours, Curve curve, SizeAxis x, LogAxis y) {
    int[] points =
        curve.samples().stream()
            .flatMapToInt(s -> IntStream.of(x.pixel(s.bytes()), y.pixel(s.value())))
            .toArray();
    if (points.length > 2) {
      pen.line(colours.curve(curve.style()), 2, points);
    }
    for (int i = 0; i < points.length; i += 2) {
      mark(pen, colours, curve, points[i], points[i + 1]);
      if (!curve.samples().get(i / 2).note().isEmpty()) {
        pen.line(
            colours.text(), 1, Pen.box(points[i] - GAP, points[i + 1] - GAP, 2 * GAP, 2 * GAP));
      }
    }
  }

  private void hover(Pen pen, Palette colours, long bytes, SizeAxis x, LogAxis y) {
    int at = x.pixel(bytes);
    pen.line(colours.text(), 1, at, y.end(), at, y.start());
    List<String> lines = new ArrayList<>(valuesAt(bytes));
    lines.add(0, size(bytes));
    int line = pen.lineHeight();
    int width = lines.stream().mapToInt(pen::width).max().orElse(0) + KEY_LINE + 3 * GAP;
    int height = lines.size() * line + GAP;
    int left = at + GAP + width <= x.axis().end() ? at + GAP : Math.max(0, at - GAP - width);
    int middle = (y.start() + y.end()) / 2;
    boolean curveIsHigh =
        samples().stream()
                .filter(s -> x.pixel(s.bytes()) >= left && x.pixel(s.bytes()) <= left + width)
                .mapToInt(s -> Integer.signum(middle - y.pixel(s.value())))
                .sum()
            > 0;
    int top = Math.max(0, curveIsHigh ? y.start() - height - GAP : y.end());
    pen.fill(colours.background(), 240, Pen.box(left, top, width, height));
    pen.line(colours.text(), 1, Pen.box(left, top, width, height));
    pen.text(lines.get(0), left + GAP, top + GAP / 2, colours.text());
    for (int i = 1; i < lines.size(); i++) {
      int row = top + GAP / 2 + i * line;
      sign(pen, colours, curves.get(i - 1), left + GAP, row + line / 2);
      pen.text(lines.get(i), left + KEY_LINE + 2 * GAP, row, colours.text());
    }
  }

  private static void sign(Pen pen, Palette colours, Curve curve, int x, int y) {
    pen.line(colours.curve(curve.style()), 2, x, y, x + KEY_LINE, y);
    mark(pen, colours, curve, x + KEY_LINE / 2, y);
  }

  private static void mark(Pen pen, Palette colours, Curve curve, int x, int y) {
    int[] shape = SHAPES[curve.style() % SHAPES.length];
    pen.fill(
        colours.curve(curve.style()),
        OPAQUE,
        IntStream.range(0, shape.length).map(i -> shape[i] + (i % 2 == 0 ? x : y)).toArray());
  }

  private static String shorten(Pen pen, String name, int room) {
    int[] letters = name.codePoints().limit(200).map(c -> c < ' ' ? ' ' : c).toArray();
    String text = new String(letters, 0, letters.length);
    for (int kept = letters.length - 1; kept > 0 && pen.width(text) > room; kept--) {
      text = new String(letters, 0, kept) + "\u2026";
    }
    return text;
  }

  private static String number(double value) {
    MathContext digits = new MathContext(value < 10_000 ? 4 : 6);
    return new BigDecimal(value, digits).stripTrailingZeros().toPlainString();
  }
}
