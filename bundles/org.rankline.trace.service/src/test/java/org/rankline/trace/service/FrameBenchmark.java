package org.rankline.trace.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.rankline.core.Progress;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.local.LocalTraces;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.ViewSettings;

/** Times frames and profiles of the traces that are named; releng/bench-traces runs it. */
public final class FrameBenchmark {
  static final int WIDTH = 1920;
  static final int HEIGHT = 1080;
  private static final int ROUNDS = 240;
  private static final int ZOOMS = 24;
  private static final long MOST_NANOS = 8_000_000_000L;

  private final String traceName;
  private final TraceSnapshot trace;
  private final long mostNanos;

  /** A pass ends with the round of zooms in which it has taken so long. */
  FrameBenchmark(String traceName, TraceSnapshot trace, long mostNanos) {
    this.traceName = traceName;
    this.trace = trace;
    this.mostNanos = mostNanos;
  }

  /** Prints, for each trace, the median and 95th percentile of each measure in milliseconds. */
  public static void main(String[] files) throws IOException {
    LocalTraces traces = new LocalTraces(System.getenv());
    for (String file : files) {
      try (TraceService service = traces.open(List.of(Path.of(file)), Progress.NONE)) {
        TraceSnapshot trace = TraceSnapshot.of(service, Clock.RECORDED, Progress.NONE);
        Viewport view = Viewport.of(trace.overview(), WIDTH, HEIGHT);
        LookSettings look = LookSettings.of(new Look(trace.overview(), Theme.LIGHT));
        Function<Viewport, Request<?>> frame =
            shown -> new DrawFrame(ViewSettings.of(shown, RowArrangement.DEFAULT), look, 1);
        FrameBenchmark benchmark =
            new FrameBenchmark(Path.of(file).getFileName().toString(), trace, MOST_NANOS);
        benchmark.measure("frame", range -> frame.apply(view.withRange(range)));
        benchmark.measure(
            "frame of all ranks", range -> frame.apply(view.withRange(range).fitRows()));
        benchmark.measure("profile", range -> new Profile(Scope.of(range)));
      }
    }
  }

  /**
   * One pass warms the JVM up; the timed one goes to other places, so it finds the index unread.
   */
  void measure(String name, Function<TimeRange, Request<?>> work) throws IOException {
    Random random = new Random(1);
    pass(work, random);
    double[] millis = pass(work, random);
    System.out.printf(
        Locale.ROOT,
        "%s: %s: median %.1f ms, 95th percentile %.1f ms, of %d%n",
        traceName,
        name,
        millis[millis.length / 2],
        millis[millis.length * 95 / 100],
        millis.length);
  }

  /** Goes again and again from the whole trace down to a 3000th of it, at random places. */
  private double[] pass(Function<TimeRange, Request<?>> work, Random random) throws IOException {
    TimeRange whole = Viewport.whole(trace.overview());
    DoubleStream.Builder millis = DoubleStream.builder();
    long begun = System.nanoTime();
    for (int i = 0; i < ROUNDS && (i % ZOOMS > 0 || System.nanoTime() - begun < mostNanos); i++) {
      long length = Math.max(1, (long) (whole.length() / Math.pow(2, i % ZOOMS / 2.0)));
      long from = whole.from() + random.nextLong(whole.length() - length + 1);
      long start = System.nanoTime();
      trace.ask(work.apply(new TimeRange(from, from + length)), Progress.NONE);
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return millis.build().sorted().toArray();
  }
}
