package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void sizesDoubleAndAreReadAsPeopleTypeThem() {
    assertEquals(List.of(0L, 1L, 2L, 4L), Sizes.parse("0:7").all());
    assertEquals(List.of(1000L, 2000L), Sizes.parse("1000:2k").all());
    assertEquals(List.of(1L << 30), Sizes.parse("1G").all());
    assertEquals(new Sizes(1024, 4 << 20), Sizes.parse(" 1 kB : 4MiB "));
    assertEquals("1536:4M", new Sizes(1536, 4 << 20).toString());
  }

  @ParameterizedTest
  @CsvSource({
    "1,8,1,1,Ranks must be from",
    "3,8,1,1,even",
    "2,8,0,1,Iterations",
    "2,8,1,0,Cases",
    "2,4M:8,1,1,smaller",
    "2,8:2G,1,1,at most 1G",
    "2,8:999999999999999999G,1,1,at most 1G",
    "2,8-4M,1,1,MIN:MAX",
    "2,1.5K,1,1,MIN:MAX",
    "2,8:,1,1,MIN:MAX",
    "1000,8:4M,1,1000,at most 5000000"
  })
  void refusesWhatCannotBeRun(int ranks, String sizes, int iterations, int cases, String message) {
    String said =
        assertThrows(
                IllegalArgumentException.class,
                () -> new Settings(Pattern.PING_PONG, ranks, Sizes.parse(sizes), iterations, cases))
            .getMessage();
    assertTrue(said.contains(message), said);
  }

  @ParameterizedTest
  @CsvSource({
    "stream,4,8,choose pairs",
    "bidirectional,3,8,choose bisection",
    "pairs,5,8,even",
    "bisection,3,8,even",
    "allreduce,3,0:8,multiples of 4",
    "alltoall,3,512M,at most 256M"
  })
  void refusesWhatDoesNotFitThePattern(String pattern, int ranks, String sizes, String message) {
    String said =
        assertThrows(
                IllegalArgumentException.class,
                () -> new Settings(Pattern.named(pattern), ranks, Sizes.parse(sizes), 1, 1))
            .getMessage();
    assertTrue(said.contains(message), said);
  }

  @ParameterizedTest
  @CsvSource({
    "pingpong,auto,0,1000",
    "pingpong,'',1048576,32",
    "stream,Auto,8,100",
    "stream,auto,4194304,2",
    "stream,7,4194304,7"
  })
  void iterationsScaleUnlessSet(String pattern, String typed, long bytes, int expected) {
    Settings settings =
        new Settings(
            Pattern.named(pattern), 2, Sizes.parse("0:4M"), Settings.parseIterations(typed), 1);
    assertEquals(expected, settings.iterationsAt(bytes));
  }

  @Test
  void buffersOfAllRanksMustFitInMemory() throws IOException {
    Settings ring = new Settings(Pattern.RING, 4, Sizes.parse("1G"), 1, 1);
    MemoryCheck.require(ring, 13L << 30);
    assertThrows(IOException.class, () -> MemoryCheck.require(ring, 12L << 30));
  }
}
