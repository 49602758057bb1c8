package org.rankline.trace.index.query;

import java.util.Arrays;
import org.rankline.trace.index.store.CounterSummary;
import org.rankline.trace.index.store.IndexFiles;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFile;
import org.rankline.trace.model.CounterPixels;
import org.rankline.trace.model.TimeRange;

/**
 * One counter's values, by time. Each stands for the time since the one before it, and the first
 * only for its moment. They are good while their {@link Query} is open.
 *
 * <p>In the file, the pairs of time and value are followed by levels of summaries, each of {@link
 * IndexLayout#COUNTER_FAN} of the level below.
 */
public final class CounterValues {
  private static final int FAN = IndexLayout.COUNTER_FAN;

  private final LongFile file;
  private final long first;
  private final long count;

  CounterValues(IndexFiles store, int counter) {
    file = store.counters;
    count = store.overview.counters().get(counter).values();
    first = file.get(file.length() - store.overview.counters().size() + counter);
  }

  /** At least one. */
  public long count() {
    return count;
  }

  public long time(long position) {
    return file.get(first + 2 * position);
  }

  public double value(long position) {
    return Double.longBitsToDouble(file.get(first + 2 * position + 1));
  }

  /** The position of the first value after this time; {@link #count} if there is none. */
  public long firstAfter(long time) {
    long low = 0;
    for (long high = count; low < high; ) {
      long middle = (low + high) >>> 1;
      if (time(middle) > time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The range in so many equal parts. The cost grows with those, and not with the values. */
  public CounterPixels pixels(TimeRange range, int width) {
    CounterPixels pixels = new CounterPixels(none(width), none(width), none(width));
    for (int x = 0; x < width; x++) {
      long from = range.from() + (long) ((double) range.length() * x / width);
      long to = range.from() + (long) ((double) range.length() * (x + 1) / width);
      fill(pixels, x, from, Math.max(from + 1, x + 1 == width ? range.to() : to));
    }
    return pixels;
  }

  private static double[] none(int width) {
    double[] values = new double[width];
    Arrays.fill(values, Double.NaN);
    return values;
  }

  private void fill(CounterPixels pixels, int x, long from, long to) {
    if (to <= time(0) || from >= Math.max(time(count - 1), time(0) + 1)) {
      return;
    }
    CounterSummary sum = new CounterSummary();
    if (from <= time(0)) {
      sum.add(value(0), 0);
    }
    long start = Math.max(from, time(0));
    long end = Math.min(to, time(count - 1));
    if (start < end) {
      long low = firstAfter(start);
      long high = firstAfter(end - 1);
      sum.add(value(low), Math.min(end, time(low)) - start);
      if (high > low) {
        sum.add(value(high), end - time(high - 1));
        addWhole(sum, low + 1, high);
      }
    }
    pixels.min()[x] = sum.min;
    pixels.max()[x] = sum.max;
    double mean = start < end ? sum.integral / (end - start) : sum.min;
    pixels.mean()[x] = Math.max(sum.min, Math.min(sum.max, mean));
  }

  /** Adds the values from one position up to another. */
  private void addWhole(CounterSummary sum, long low, long high) {
    for (; low < high && low % FAN != 0; low++) {
      sum.add(value(low), time(low) - time(low - 1));
    }
    for (; low < high && high % FAN != 0; high--) {
      sum.add(value(high - 1), time(high - 1) - time(high - 2));
    }
    long level = first + 2 * count;
    for (long size = count; low < high; level += size * CounterSummary.WORDS) {
      size = (size + FAN - 1) / FAN;
      low /= FAN;
      high /= FAN;
      while (low < high && low % FAN != 0) {
        sum.add(file, level + low++ * CounterSummary.WORDS);
      }
      while (low < high && high % FAN != 0) {
        sum.add(file, level + --high * CounterSummary.WORDS);
      }
    }
  }
}
