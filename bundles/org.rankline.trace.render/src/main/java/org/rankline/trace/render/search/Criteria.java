package org.rankline.trace.render.search;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a search looks for. A drawable must meet all of it.
 *
 * @param name a part of the category's name, in lower case
 * @param info a part of the info text, in lower case
 * @param ranks those wanted; all if it is empty
 */
public record Criteria(String name, String info, List<Span> ranks, long shortest, long longest) {
  /** Asks for nothing. */
  public static final Criteria NONE = new Criteria("", "", List.of(), 0, Long.MAX_VALUE);

  private static final Pattern SPAN = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final Pattern LENGTH =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*([nuµμm]?)s");

  /** The ranks from one to another, with both. */
  public record Span(int first, int last) {}

  /**
   * Reads what a user typed. A blank field asks for nothing.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Criteria parse(String name, String info, String ranks, String least, String most) {
    long shortest = length(least, 0);
    long longest = length(most, Long.MAX_VALUE);
    if (shortest > longest) {
      throw new IllegalArgumentException(
          "Nothing lasts at least " + least.strip() + " and at most " + most.strip());
    }
    return new Criteria(fold(name), fold(info), spans(ranks), shortest, longest);
  }

  private static String fold(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static List<Span> spans(String text) {
    List<Span> spans = new ArrayList<>();
    for (String word : text.replaceAll("\\s*[-–]\\s*", "-").split("[,;\\s]+")) {
      Matcher span = SPAN.matcher(word);
      if (span.matches()) {
        int one = Integer.parseInt(span.group(1));
        int other = span.group(2) == null ? one : Integer.parseInt(span.group(2));
        spans.add(new Span(Math.min(one, other), Math.max(one, other)));
      } else if (!word.isEmpty()) {
        throw new IllegalArgumentException("'" + word + "' is not a rank; write ranks as 0, 4-7");
      }
    }
    return List.copyOf(spans);
  }

  private static long length(String text, long otherwise) {
    if (text.isBlank()) {
      return otherwise;
    }
    Matcher length = LENGTH.matcher(fold(text));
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

  boolean hasRank(int rank) {
    for (Span span : ranks) {
      if (span.first <= rank && rank <= span.last) {
        return true;
      }
    }
    return ranks.isEmpty();
  }
}
