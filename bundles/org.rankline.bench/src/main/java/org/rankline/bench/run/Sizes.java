package org.rankline.bench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/** Message sizes in bytes, which double from {@code min} and go no further than {@code max}. */
public record Sizes(long min, long max) {
  static final long LARGEST = 1L << 30;
  private static final String UNITS = "KMG";
  private static final java.util.regex.Pattern SIZE =
      java.util.regex.Pattern.compile("(\\d{1,18})\\s*(?:([KMG])I?)?B?");

  /** Refuses a range that cannot be run. */
  public Sizes {
    if (min < 0 || min > max) {
      throw new IllegalArgumentException("Message sizes must go from the smaller to the larger.");
    }
    if (max > LARGEST) {
      throw new IllegalArgumentException("Message sizes must be at most 1G.");
    }
  }

  /** Reads {@code MIN:MAX} or one size. K, M and G are powers of 1024. */
  public static Sizes parse(String text) {
    String[] ends = text.split(":", 2);
    return new Sizes(bytes(ends[0], text), bytes(ends[ends.length - 1], text));
  }

  private static long bytes(String size, String whole) {
    Matcher parts = SIZE.matcher(size.strip().toUpperCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "Message sizes must be MIN:MAX, such as 8:4M, not \"" + whole + "\".");
    }
    int shift = parts.group(2) == null ? 0 : 10 * (UNITS.indexOf(parts.group(2)) + 1);
    return Math.min(Long.parseLong(parts.group(1)), LARGEST + 1) << shift;
  }

  /** A size in the largest unit that divides it, as {@code 64K}. */
  static String abbreviate(long bytes) {
    int unit = bytes == 0 ? 0 : Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes) / 10);
    return unit == 0
        ? Long.toString(bytes)
        : (bytes >> (10 * unit)) + UNITS.substring(unit - 1, unit);
  }

  /** Every size, ascending. After 0 comes 1. */
  public List<Long> all() {
    List<Long> all = new ArrayList<>();
    for (long size = min; size <= max; size = Math.max(1, 2 * size)) {
      all.add(size);
    }
    return all;
  }

  long largest() {
    List<Long> all = all();
    return all.get(all.size() - 1);
  }

  @Override
  public String toString() {
    return abbreviate(min) + ":" + abbreviate(max);
  }
}
