package org.rankline.bench.chart;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SizeAxisTest {
  @Test
  void sizeZeroLiesOneDoublingLeftOfTheSmallest() {
    long[] sizes = {0, 8, 16, 64};
    SizeAxis axis = SizeAxis.of(sizes, 2, 0, 600);
    assertEquals(List.of(100, 200, 300, 500), LongStream.of(sizes).mapToObj(axis::pixel).toList());
    assertEquals(List.of(0L, 16L, 64L), axis.ticks(150));
  }

  @Test
  void aBarrierStandsAloneInTheMiddle() {
    SizeAxis axis = SizeAxis.of(new long[] {0}, 1.5, 0, 600);
    assertEquals(300, axis.pixel(0));
    assertEquals(List.of(0L), axis.ticks(50));
  }
}
