package org.rankline.trace.recorder;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The most disk that the files of all ranks may take together. */
public record DiskLimit(long bytes) {
  /** The variable that tells the library. */
  static final String VARIABLE = "RANKLINE_TRACE_LIMIT";

  private static final String UNITS = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([KMGT])(?:I?B)?|B)?");

  /**
   * Reads bytes, or a size such as {@code 20M} or {@code 1.5G}, in powers of 1,024.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static DiskLimit parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException("'" + text + "' is no size, such as 0, 500K, 20M or 1.5G");
    }
    int power = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2)) + 1;
    BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << 10 * power));
    return new DiskLimit(bytes.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
  }
}
