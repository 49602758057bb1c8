package org.rankline.trace.formats.clog2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.formats.Expected;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.DownsampledTable;
import org.rankline.trace.index.query.Downsampler;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** A trace of a gigabyte opens and zooms in a heap of half that. */
public class GigabyteTest {
  private static final int RANKS = 64;
  private static final int CELLS = 1920;

  @Test
  void opensAndZoomsWith512Megabytes(@TempDir Path scratch) throws Exception {
    Path generator = scratch.resolve("big-clog2");
    Path file = scratch.resolve("big.clog2");
    Path log = scratch.resolve("log");
    run(log, "cc", "-O2", "-o", generator, Samples.ROOT.resolve("releng/testbed/big-clog2.c"));
    run(Path.of(file + ".expected.json"), generator, file, RANKS, 1024);
    assertTrue(Files.size(file) >= 1L << 30);
    run(
        log,
        Path.of(System.getProperty("java.home"), "bin", "java"),
        "-Xmx512m",
        "-Drankline.root=" + Samples.ROOT,
        "-cp",
        System.getProperty("java.class.path"),
        GigabyteTest.class.getName(),
        file);
  }

  private static void run(Path output, Object... words) throws IOException, InterruptedException {
    List<String> command = Stream.of(words).map(Object::toString).toList();
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertTrue(process.waitFor(5, TimeUnit.MINUTES), command.get(0) + " did not end");
      assertEquals(0, process.exitValue(), Files.readString(output));
    } finally {
      process.destroyForcibly();
    }
  }

  /** What runs in the small heap. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]);
    try (Trace trace = Samples.open(file, file.getParent());
        Query query = trace.query()) {
      Expected.check(file, trace.overview());
      assertEquals(List.of(), trace.overview().warnings());
      TimeRange all = trace.overview().extent();
      for (long length = all.length(); length >= 200_000; length /= 10) {
        long from = all.from() + (all.length() - length) / 3;
        TimeRange range = new TimeRange(from, from + length);
        Downsampler sketcher = query.sketcher(range, CELLS, new BitSet());
        for (int rank = 0; rank < RANKS; rank++) {
          // The generator leaves a rank at most 15 microseconds between two steps.
          double busy = covered(sketcher.sketch(rank, DrawableKind.STATES), range);
          assertTrue(busy > 0.9 && busy < 1.01, "rank " + rank + " in " + range + ": " + busy);
        }
      }
    }
  }

  /** The part of the range that the sketch paints. */
  private static double covered(DownsampledTable sketch, TimeRange range) {
    double[] cells = new double[CELLS];
    for (int i = 0; i < sketch.shares; i++) {
      cells[sketch.shareCells[i]] += sketch.shareAmounts[i];
    }
    double scale = (double) CELLS / range.length();
    for (int i = 0; i < sketch.states; i++) {
      int first = (int) Math.max(0, (sketch.starts[i] - range.from()) * scale);
      int end = (int) Math.min(CELLS, Math.ceil((sketch.ends[i] - range.from()) * scale));
      for (int cell = first; cell < end; cell++) {
        cells[cell] = 1;
      }
    }
    return Arrays.stream(cells).sum() / CELLS;
  }
}
