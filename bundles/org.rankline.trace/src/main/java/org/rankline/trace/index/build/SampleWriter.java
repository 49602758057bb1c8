package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.rankline.trace.index.sort.RunMerge;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFileWriter;

/** Writes the samples of one timeline after another, as {@code Samples} reads them. */
final class SampleWriter implements Closeable {
  /** Words of a sample while it is sorted: its time twice, its context and its weight. */
  static final int SORTED_WIDTH = 4;

  long count;
  long from = Long.MAX_VALUE;
  long firstTaken = Long.MAX_VALUE;
  long to = Long.MIN_VALUE;

  private final LongFileWriter out;
  private final int[] contextOf;
  private final int[] levels;
  private final long[] buffer = new long[SORTED_WIDTH * 1024];

  SampleWriter(Path folder, int[] contextOf, int[] levels) throws IOException {
    this.levels = levels;
    this.contextOf = contextOf;
    out = new LongFileWriter(folder.resolve(IndexLayout.SAMPLES));
  }

  /** Writes them, and fills in the timeline's entry of the directory. Returns their most levels. */
  int write(RunMerge samples, long[] directory, int entry) throws IOException {
    if (samples.count() == 0) {
      return 0;
    }
    int deepest = 0;
    directory[entry + IndexLayout.FIRST_SAMPLE] = count;
    long previous = Long.MIN_VALUE;
    for (int words = samples.next(buffer); words > 0; words = samples.next(buffer)) {
      for (int at = 0; at < words; at += SORTED_WIDTH) {
        long time = buffer[at];
        long start = Math.max(previous, time - buffer[at + 3]);
        if (start < time) {
          out.write(time);
          out.write(IndexLayout.sample(time - start, contextOf[(int) buffer[at + 2]]));
          from = Math.min(from, start);
          firstTaken = Math.min(firstTaken, time);
          to = Math.max(to, time);
          deepest = Math.max(deepest, levels[(int) buffer[at + 2]]);
          previous = time;
          count++;
        }
      }
    }
    directory[entry + IndexLayout.SAMPLE_COUNT] =
        count - directory[entry + IndexLayout.FIRST_SAMPLE];
    return deepest;
  }

  void finish() throws IOException {
    out.finish();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
