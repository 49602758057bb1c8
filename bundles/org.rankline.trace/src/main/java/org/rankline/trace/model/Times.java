package org.rankline.trace.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Converts between nanoseconds, the seconds of files and commands, and text for people. */
public final class Times {
  private static final String[] UNITS = {"ns", "µs", "ms", "s"};

  private Times() {}

  /** Whether a time read from a file is a number within {@link Limits#TIME}. */
  public static boolean isValid(double seconds) {
    return Math.abs(seconds) <= Limits.TIME / 1e9;
  }

  /** The nearest nanosecond. */
  public static long nanos(double seconds) {
    return (long) Math.rint(seconds * 1e9);
  }

  /** Exact seconds, with nine decimals. */
  public static BigDecimal seconds(long nanos) {
    return BigDecimal.valueOf(nanos, 9);
  }

  /** An exact instant, such as {@code 0.012400000 s}. */
  public static String instant(long nanos) {
    return seconds(nanos).toPlainString() + " s";
  }

  /** A length of time to four digits, such as {@code 12.40 ms}. */
  public static String duration(long nanos) {
    BigDecimal rounded = new BigDecimal(nanos, new MathContext(4));
    int unit = unit(rounded.longValue());
    return rounded.movePointLeft(3 * unit).toPlainString() + " " + UNITS[unit];
  }

  /**
   * One of a series of multiples of {@code step}, in the unit that suits {@code largest} and with
   * just the decimals that tell the series apart.
   */
  public static String tick(long nanos, long step, long largest) {
    int unit = unit(largest);
    int decimals = BigDecimal.valueOf(step, 3 * unit).stripTrailingZeros().scale();
    BigDecimal value = BigDecimal.valueOf(nanos, 3 * unit);
    return value.setScale(Math.max(0, decimals), RoundingMode.DOWN).toPlainString()
        + " "
        + UNITS[unit];
  }

  private static int unit(long nanos) {
    int unit = 0;
    for (long rest = Math.abs(nanos); rest >= 1000 && unit < UNITS.length - 1; rest /= 1000) {
      unit++;
    }
    return unit;
  }
}
