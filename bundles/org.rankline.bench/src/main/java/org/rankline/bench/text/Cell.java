package org.rankline.bench.text;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** A printed number. */
final class Cell {
  private static final Pattern SIZE = Pattern.compile("\\d{1,18}");
  private static final Pattern REAL = Pattern.compile("(?i)\\d+\\.\\d*(e[+-]?\\d{1,3})?");
  private static final Pattern NO_VALUE = Pattern.compile("(?i)\\*+|[+-]?(nan|inf|infinity)");

  private Cell() {}

  static boolean isSize(String text) {
    return SIZE.matcher(text).matches();
  }

  /** All these programs print a decimal point, so a figure without one was cut off. */
  static boolean isFigure(String text) {
    return REAL.matcher(text).matches() || NO_VALUE.matcher(text).matches();
  }

  /** A number with at least the two decimals that OSU and IMB print; other text as it is. */
  static String withTwoDecimals(String text) {
    if (isSize(text)) {
      return text + ".00";
    }
    return text.matches("\\d+\\.\\d") ? text + "0" : text;
  }

  /** NaN for null, and for a figure that has no value. */
  static double value(String text) {
    return text != null && REAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** Half a unit of the last digit. */
  static double rounding(String text) {
    return Double.isNaN(value(text)) ? 0 : new BigDecimal(text).ulp().doubleValue() / 2;
  }
}
