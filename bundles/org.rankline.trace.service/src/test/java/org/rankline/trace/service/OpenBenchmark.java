package org.rankline.trace.service;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankline.core.Progress;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.local.LocalTraces;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.ViewSettings;

/** Times the first picture of a trace, and opening it again; releng/bench-traces runs it. */
public final class OpenBenchmark {
  private static final int ROUNDS = 51;

  private final LocalTraces traces = new LocalTraces(System.getenv());
  private long pictured;

  private OpenBenchmark() {}

  /** Takes a large trace that has no index yet, and a small one to compare it with. */
  public static void main(String[] files) throws IOException {
    OpenBenchmark benchmark = new OpenBenchmark();
    benchmark.firstPicture(Path.of(files[0]));
    benchmark.reopen(Path.of(files[0]), Path.of(files[1]));
  }

  private void firstPicture(Path file) throws IOException {
    long begun = System.nanoTime();
    traces.open(List.of(file), Progress.NONE, this::draw).close();
    long all = System.nanoTime() - begun;
    if (pictured == 0) {
      throw new IllegalArgumentException(file + " gave no preview: it is small, or has an index");
    }
    System.out.printf(
        Locale.ROOT,
        "%s: first picture after %.2f s of %.2f s; %.2f of the indexing time%n",
        file.getFileName(),
        (pictured - begun) / 1e9,
        all / 1e9,
        (double) (pictured - begun) / all);
  }

  private void draw(TraceService preview) {
    try (preview) {
      TraceSnapshot trace = TraceSnapshot.of(preview, Clock.RECORDED, Progress.NONE);
      ViewSettings view =
          ViewSettings.of(Viewport.of(trace.overview(), 1920, 1080), RowArrangement.DEFAULT);
      trace.ask(
          new DrawFrame(view, LookSettings.of(new Look(trace.overview(), Theme.LIGHT)), 1),
          Progress.NONE);
      pictured = System.nanoTime();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void reopen(Path large, Path small) throws IOException {
    double[] ofLarge = new double[ROUNDS];
    double[] ofSmall = new double[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
      ofLarge[i] = millisToOpen(large);
      ofSmall[i] = millisToOpen(small);
    }
    Arrays.sort(ofLarge);
    Arrays.sort(ofSmall);
    System.out.printf(
        Locale.ROOT,
        "%s: opened again in a running JVM in %.2f ms; %.2f times %s%n",
        large.getFileName(),
        ofLarge[ROUNDS / 2],
        ofLarge[ROUNDS / 2] / ofSmall[ROUNDS / 2],
        small.getFileName());
  }

  private double millisToOpen(Path file) throws IOException {
    long begun = System.nanoTime();
    TraceService trace = traces.open(List.of(file), Progress.NONE);
    long opened = System.nanoTime();
    trace.close();
    return (opened - begun) / 1e6;
  }
}
