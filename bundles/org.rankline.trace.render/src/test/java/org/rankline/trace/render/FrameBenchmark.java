package org.rankline.trace.render;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** Times frames and profiles of the traces that are named; releng/bench-traces runs it. */
public final class FrameBenchmark {
  private static final int WIDTH = 1920;
  private static final int HEIGHT = 1080;
  private static final int ROUNDS = 240;
  private static final int ZOOMS = 24;
  private static final long MOST_NANOS = 8_000_000_000L;

  private FrameBenchmark() {}

  /** Prints, for each trace, the median and 95th percentile of each measure in milliseconds. */
  public static void main(String[] files) throws IOException {
    Traces traces = new Traces(Formats.all(), System.getenv());
    for (String file : files) {
      try (Trace trace = traces.open(Path.of(file), Progress.NONE);
          Query query = trace.query()) {
        Viewport view = Viewport.of(query.overview(), WIDTH, HEIGHT);
        Look look = new Look(query.overview(), Theme.LIGHT);
        int[] pixels = new int[WIDTH * HEIGHT];
        int[] all = IntStream.range(0, query.overview().timelines().size()).toArray();
        measure(
            file,
            "frame",
            view.range(),
            range -> Frame.render(query, view.withRange(range), look, pixels, Progress.NONE));
        measure(
            file,
            "frame of all ranks",
            view.range(),
            range ->
                Frame.render(query, view.withRange(range).fitRows(), look, pixels, Progress.NONE));
        measure(file, "profile", view.range(), range -> query.profile(range, all, Progress.NONE));
      }
    }
  }

  /**
   * One pass warms the JVM up; the timed one goes to other places, so it finds the index unread.
   */
  private static void measure(String file, String name, TimeRange whole, Consumer<TimeRange> work) {
    Random random = new Random(1);
    pass(whole, work, random);
    double[] millis = pass(whole, work, random);
    System.out.printf(
        Locale.ROOT,
        "%s: %s: median %.1f ms, 95th percentile %.1f ms, of %d%n",
        Path.of(file).getFileName(),
        name,
        millis[millis.length / 2],
        millis[millis.length * 95 / 100],
        millis.length);
  }

  /** Goes again and again from the whole trace down to a 3000th of it, at random places. */
  private static double[] pass(TimeRange whole, Consumer<TimeRange> work, Random random) {
    DoubleStream.Builder millis = DoubleStream.builder();
    long begun = System.nanoTime();
    for (int i = 0; i < ROUNDS && (i % ZOOMS > 0 || System.nanoTime() - begun < MOST_NANOS); i++) {
      long length = Math.max(1, (long) (whole.length() / Math.pow(2, i % ZOOMS / 2.0)));
      long from = whole.from() + random.nextLong(whole.length() - length + 1);
      long start = System.nanoTime();
      work.accept(new TimeRange(from, from + length));
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return millis.build().sorted().toArray();
  }
}
