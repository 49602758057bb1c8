package org.rankline.trace.index.sort;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.store.IndexLayout;

/** The external sort, over several runs, against a sort in memory. */
class SortedRunsTest {
  private static final int RECORDS = 150_000;

  @TempDir Path folder;

  /** Without drift the runs interleave; with few bits, times are often equal. */
  @ParameterizedTest
  @CsvSource({"3, 0, 4", "3, 1000, 28", "4, 0, 60", "4, 1000, 8"})
  void givesBackEveryRecordInOrder(int width, long drift, int bits) throws IOException {
    Random random = new Random(bits);
    List<long[]> expected = new ArrayList<>();
    try (Workers workers = new Workers();
        SortedRuns runs = new SortedRuns(folder.resolve("runs"), width, workers)) {
      for (int i = 0; i < RECORDS; i++) {
        long start = i * drift + (random.nextLong() >> 64 - bits);
        long end = start + random.nextLong(1L << random.nextInt(bits));
        long word = IndexLayout.word(random.nextInt(2048), 0, random.nextBoolean() ? 0 : i);
        long last = width == 3 ? word : random.nextLong();
        int timeline = random.nextInt(3);
        runs.add(timeline, start, end, word, last);
        if (timeline == 1) {
          expected.add(Arrays.copyOf(new long[] {start, end, word, last}, width));
        }
      }
      runs.finish();
      Collections.reverse(expected);
      expected.sort(Comparator.<long[]>comparingLong(r -> r[0]).thenComparingLong(r -> -r[1]));

      RunMerge merge = new RunMerge(runs.width);
      merge.add(runs, 1);
      LongStream.Builder merged = LongStream.builder();
      long[] buffer = new long[1000];
      for (int words = merge.next(buffer); words > 0; words = merge.next(buffer)) {
        Arrays.stream(buffer, 0, words).forEach(merged);
      }
      assertEquals(expected.size(), merge.count());
      assertArrayEquals(
          expected.stream().flatMapToLong(Arrays::stream).toArray(), merged.build().toArray());
    }
  }
}
