package org.rankline.trace.render;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;

/** Times the first picture of a trace, and opening it again; releng/bench-traces runs it. */
public final class OpenBenchmark {
  private static final int ROUNDS = 51;

  private final Traces traces = new Traces(Formats.all(), System.getenv());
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
    traces.open(file, Progress.NONE, this::draw).close();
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

  private void draw(Trace preview) {
    try (preview;
        Query query = preview.query()) {
      Viewport view = Viewport.of(query.overview(), 1920, 1080);
      Frame.render(query, view, new Look(query.overview(), Theme.LIGHT), null, Progress.NONE);
      pictured = System.nanoTime();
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
    Trace trace = traces.open(file, Progress.NONE);
    long opened = System.nanoTime();
    trace.close();
    return (opened - begun) / 1e6;
  }
}
