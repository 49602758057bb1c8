package org.rankline.trace.analysis.links;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;

/** The sorting of message ends, against Java's own stable sort. */
class MessageEndsTest {
  @TempDir Path folder;

  @Test
  void bucketsOfAnySizeAreSortedAndEqualTimesKeepTheirOrder() throws IOException {
    int[] sizes = {0, 1, 2, 3, 1001, 1 << 16, 200_001};
    int[] buckets =
        IntStream.range(0, sizes.length)
            .flatMap(bucket -> IntStream.range(0, sizes[bucket]).map(i -> bucket))
            .toArray();
    long[] times = new Random(1).longs(buckets.length, -500, 500).toArray();
    try (Trace trace = new PaperTrace().state(0, "work", 0, 1).open(folder);
        Query query = trace.query();
        MessageEnds ends =
            MessageEnds.sorted(
                query,
                sizes.length,
                times.length,
                i -> buckets[(int) i],
                i -> times[(int) i],
                Progress.NONE)) {
      assertArrayEquals(
          IntStream.range(0, times.length)
              .boxed()
              .sorted(
                  Comparator.<Integer>comparingInt(i -> buckets[i])
                      .thenComparingLong(i -> times[i]))
              .mapToLong(i -> i)
              .toArray(),
          LongStream.range(0, ends.room()).map(ends::message).toArray());
    }
  }
}
