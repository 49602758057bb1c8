package org.rankline.bench.chart;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One run on a chart.
 *
 * @param style chooses the colour and the shape of its marks
 */
public record Curve(String name, int style, List<Sample> samples) {
  /**
   * A figure and its spread; NaN stands for what is absent.
   *
   * @param note says how the figure changed, and is empty unless that deserves a mark
   */
  public record Sample(long bytes, double value, double low, double high, String note) {
    boolean hasBand() {
      return drawable(low) && drawable(high);
    }
  }

  /** Keeps, by size, the samples whose value has a place on a logarithmic axis. */
  public Curve {
    samples =
        samples.stream()
            .filter(sample -> drawable(sample.value()))
            .sorted(Comparator.comparingLong(Sample::bytes))
            .toList();
  }

  Optional<Sample> at(long bytes) {
    return samples.stream().filter(sample -> sample.bytes() == bytes).findFirst();
  }

  private static boolean drawable(double value) {
    return value > 0 && Double.isFinite(value);
  }
}
