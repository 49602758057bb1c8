package org.rankline.bench.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The logarithmic axis of message sizes, with a place for size 0 one doubling left of the smallest
 * other size.
 */
record SizeAxis(LogAxis axis, double zero, boolean hasZero) {
  /** The axis for sizes in ascending order, with room of a factor on each side. */
  static SizeAxis of(long[] sizes, double margin, int left, int right) {
    double zero = LongStream.of(sizes).filter(size -> size > 0).findFirst().orElse(1) / 2.0;
    double low = Math.max(zero, sizes[0]);
    double high = Math.max(zero, sizes[sizes.length - 1]);
    return new SizeAxis(new LogAxis(low / margin, high * margin, left, right), zero, sizes[0] == 0);
  }

  int pixel(long bytes) {
    return axis.pixel(Math.max(zero, bytes));
  }

  /** Powers of two, and 0, that lie at least {@code gap} pixels apart. */
  List<Long> ticks(int gap) {
    double doubling = (axis.end() - axis.start()) * Math.log10(2) / axis.decades();
    int step = (int) Math.ceil(gap / doubling);
    double from = hasZero ? Math.scalb(zero, step) : axis.low();
    List<Long> ticks = new ArrayList<>(hasZero ? List.of(0L) : List.of());
    int first = Math.max(0, (int) Math.ceil(Math.log(from) / Math.log(2) - 1e-9));
    for (int power = first; power < Long.SIZE - 1 && 1L << power <= axis.high(); power += step) {
      ticks.add(1L << power);
    }
    return ticks;
  }
}
