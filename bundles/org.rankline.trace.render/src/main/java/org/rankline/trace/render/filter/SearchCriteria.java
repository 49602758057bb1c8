package org.rankline.trace.render.filter;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a search looks for. A drawable must meet all of it.
 *
 * @param name a part of the category's or the sampled function's name, in lower case
 * @param info a part of the info text, in lower case
 * @param ranks those wanted; all if it is empty
 * @param code what must be in its stack
 */
public record SearchCriteria(
    String name, String info, NumberList ranks, long shortest, long longest, CodeFilter code) {
  /** Asks for nothing. */
  public static final SearchCriteria NONE =
      new SearchCriteria("", "", NumberList.EMPTY, 0, Long.MAX_VALUE, CodeFilter.NONE);

  private static final Pattern LENGTH =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*([nuµμm]?)s");

  /**
   * Reads what a user typed. A blank field asks for nothing.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static SearchCriteria parse(
      String name, String info, String ranks, String least, String most) {
    long shortest = length(least, 0);
    long longest = length(most, Long.MAX_VALUE);
    if (shortest > longest) {
      throw new IllegalArgumentException(
          "Nothing lasts at least " + least.strip() + " and at most " + most.strip());
    }
    return new SearchCriteria(
        fold(name), fold(info), NumberList.parse(ranks), shortest, longest, CodeFilter.NONE);
  }

  public SearchCriteria withCode(CodeFilter other) {
    return new SearchCriteria(name, info, ranks, shortest, longest, other);
  }

  private static String fold(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static long length(String text, long otherwise) {
    if (text.isBlank()) {
      return otherwise;
    }
    Matcher length = LENGTH.matcher(fold(text).replace(',', '.'));
    if (!length.matches()) {
      throw new IllegalArgumentException(
          "'" + text.strip() + "' is not a duration; write it as 2.5 ms, with ns, us, ms or s");
    }
    int digits =
        switch (length.group(2)) {
          case "n" -> 0;
          case "m" -> 6;
          case "" -> 9;
          default -> 3;
        };
    BigDecimal nanos = new BigDecimal(length.group(1)).movePointRight(digits);
    return nanos
        .setScale(0, RoundingMode.HALF_EVEN)
        .min(BigDecimal.valueOf(Long.MAX_VALUE))
        .longValue();
  }

  public boolean hasRank(int rank) {
    return ranks.isEmpty() || ranks.contains(rank);
  }
}
