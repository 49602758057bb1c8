package org.rankline.trace.index.store;

import java.io.IOException;

/** The least and greatest of some values of a counter, and their sum weighted by nanoseconds. */
public final class CounterSummary {
  public static final int WORDS = 3;

  public double min = Double.POSITIVE_INFINITY;
  public double max = Double.NEGATIVE_INFINITY;
  public double integral;

  /** Adds a value that held for so long. */
  public void add(double value, long nanos) {
    add(value, value, value * nanos);
  }

  /** Adds another summary. */
  public void add(double least, double greatest, double sum) {
    min = Math.min(min, least);
    max = Math.max(max, greatest);
    integral += sum;
  }

  /** Adds the one that was written at this word. */
  public void add(LongFile file, long at) {
    add(
        Double.longBitsToDouble(file.get(at)),
        Double.longBitsToDouble(file.get(at + 1)),
        Double.longBitsToDouble(file.get(at + 2)));
  }

  public void write(LongFileWriter out) throws IOException {
    out.write(Double.doubleToRawLongBits(min));
    out.write(Double.doubleToRawLongBits(max));
    out.write(Double.doubleToRawLongBits(integral));
  }
}
