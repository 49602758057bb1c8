package org.rankline.trace.service.navigation;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/** Reads a time or a range as people type it, without rounding. */
public final class TypedTime {
  private static final int LONGEST = 200;
  private static final String TIME =
      "([-+]?(?:\\d+(?:[.,]\\d+)?|[.,]\\d+)(?:e[-+]?\\d{1,2})?) ?(ns|[uµμ]s|ms|s)?";
  private static final Pattern RANGE =
      Pattern.compile(TIME + "(?: ?(\\.{2,3}|…|to|-|–|\\+) ?" + TIME + ")?");

  private TypedTime() {}

  /**
   * Reads {@code 1.5 s}, {@code 10..12,5 ms} or {@code 2 s + 40 us}; a time is an empty range. A
   * number without a unit has that of the other, or else is in seconds.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static TimeRange parse(String text) {
    String plain = text.replaceAll("[\\h\\v]+", " ").strip().replace('−', '-');
    Matcher parts = RANGE.matcher(plain.toLowerCase(Locale.ROOT));
    if (plain.length() > LONGEST || !parts.matches()) {
      throw new IllegalArgumentException("Type a time or a range, in ns, us, ms or s.");
    }
    long one = nanos(parts.group(1), parts.group(2), parts.group(5));
    if (parts.group(3) == null) {
      return new TimeRange(one, one);
    }
    long other = nanos(parts.group(4), parts.group(5), parts.group(2));
    other += parts.group(3).equals("+") ? one : 0;
    return new TimeRange(Math.min(one, other), Math.max(one, other));
  }

  private static long nanos(String number, String unit, String otherUnit) {
    int digits =
        switch (unit != null ? unit : otherUnit != null ? otherUnit : "s") {
          case "s" -> 9;
          case "ms" -> 6;
          case "ns" -> 0;
          default -> 3;
        };
    BigDecimal nanos = new BigDecimal(number.replace(',', '.')).movePointRight(digits);
    if (nanos.abs().compareTo(BigDecimal.valueOf(Limits.TIME)) > 0) {
      throw new IllegalArgumentException(number + " is beyond the time that a trace can have.");
    }
    if (nanos.stripTrailingZeros().scale() > 0) {
      throw new IllegalArgumentException(number + " is finer than a nanosecond.");
    }
    return nanos.longValueExact();
  }

  /** The exact text that {@link #parse} reads as this range. */
  public static String text(TimeRange range) {
    return seconds(range.from()) + (range.length() == 0 ? "" : " to " + seconds(range.to()));
  }

  private static String seconds(long nanos) {
    return Times.seconds(nanos).stripTrailingZeros().toPlainString() + " s";
  }
}
