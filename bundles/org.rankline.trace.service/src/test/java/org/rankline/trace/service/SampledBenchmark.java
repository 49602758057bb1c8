package org.rankline.trace.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.NumberList;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.TimelineRequest.SumLegend;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.Unfolding;
import org.rankline.trace.service.view.ViewSettings;

/** Times frames and the legend on traces with samples; releng/bench-traces runs it. */
public final class SampledBenchmark {
  private static final int RANKS = 64;
  private static final int CONTEXTS = 100_000;
  private static final int FUNCTIONS = 20_000;
  private static final int CALLEES = 3;
  private static final long INTERVAL = 4_000_000;
  private static final int SAMPLES_PER_CALL = 8;
  private static final long MOST_NANOS = 1_500_000_000L;

  private SampledBenchmark() {}

  /** Makes a trace in the named folder and one ten times as long, and prints the times of each. */
  public static void main(String[] arguments) throws IOException {
    for (int samples : new int[] {10_000, 100_000}) {
      TraceSnapshot trace = MadeTrace.open(Path.of(arguments[0]), sink -> write(sink, samples));
      try {
        measure(RANKS * samples + " samples", trace);
      } finally {
        trace.service().close();
      }
    }
  }

  private static void measure(String name, TraceSnapshot trace) throws IOException {
    Viewport view = Viewport.of(trace.overview(), FrameBenchmark.WIDTH, FrameBenchmark.HEIGHT);
    LookSettings look = LookSettings.of(new Look(trace.overview(), Theme.LIGHT));
    RowArrangement unfolded =
        RowArrangement.DEFAULT.withUnfolding(new Unfolding(NumberList.parse("0-"), true));
    FrameBenchmark benchmark = new FrameBenchmark(name, trace, MOST_NANOS);
    benchmark.measure(
        "frame",
        range ->
            new DrawFrame(ViewSettings.of(view.withRange(range), RowArrangement.DEFAULT), look, 1));
    benchmark.measure(
        "frame with stacks and counters",
        range -> new DrawFrame(ViewSettings.of(view.withRange(range), unfolded), look, 1));
    benchmark.measure("legend", range -> new SumLegend(Scope.of(range), "", Set.of()));
  }

  /** Half of the samples lie in ten contexts, and the others anywhere. */
  private static void write(TraceSink sink, int samples) throws IOException {
    int call = MadeTrace.define(sink, "MPI_Allreduce", Shape.STATE, 0xff00ff);
    int[] contexts = new int[CONTEXTS];
    for (int i = 0; i < CONTEXTS; i++) {
      Frame frame =
          new Frame(
              "function" + i % FUNCTIONS,
              "app",
              new SourceLine("app.c", i + 1),
              Frame.Kind.PROGRAM,
              false);
      contexts[i] = sink.context(i == 0 ? 0 : contexts[(i - 1) / CALLEES], frame);
    }
    sink.readProcesses(
        RANKS,
        (rank, process) -> {
          Random random = new Random(rank);
          ThreadStream thread = process.stream(sink.timeline(rank, 0));
          int use = sink.counter(rank, new Counter("CPU use", "%"));
          long time = 0;
          for (int i = 1; i <= samples; i++) {
            time += INTERVAL;
            thread.sample(
                time,
                INTERVAL,
                contexts[CONTEXTS - 1 - random.nextInt(i % 2 == 0 ? 10 : CONTEXTS)]);
            if (i % SAMPLES_PER_CALL == 0) {
              thread.enter(call, time);
              thread.site(contexts[random.nextInt(100)]);
              time += random.nextLong(2 * INTERVAL);
              thread.leave(call, time);
              sink.counterValue(use, time, random.nextInt(100));
            }
          }
        });
  }
}
