package org.rankline.launch.definition.xml;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A definition's patterns, matched with a bound on the work so that a runaway one fails rather than
 * hangs.
 */
public final class BoundedRegex {
  private static final long MAX_READS = 50_000_000;
  private static final Map<String, Integer> FLAGS =
      Map.of(
          "",
          0,
          "DOTALL",
          Pattern.DOTALL,
          "UNIX_LINES",
          Pattern.UNIX_LINES,
          "CASE_INSENSITIVE",
          Pattern.CASE_INSENSITIVE,
          "MULTILINE",
          Pattern.MULTILINE,
          "COMMENTS",
          Pattern.COMMENTS,
          "LITERAL",
          Pattern.LITERAL,
          "UNICODE_CASE",
          Pattern.UNICODE_CASE,
          "CANON_EQ",
          Pattern.CANON_EQ);

  private BoundedRegex() {}

  public static String source(XmlElement node) {
    return node.has("expression") ? node.get("expression") : node.text();
  }

  public static Pattern compile(String source, String flags) {
    int bits = 0;
    for (String flag : flags.split("\\|")) {
      if (!FLAGS.containsKey(flag.strip())) {
        throw new IllegalArgumentException("the pattern flag " + flag + " is not supported");
      }
      bits |= FLAGS.get(flag.strip());
    }
    try {
      return Pattern.compile(source, bits);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("bad pattern " + source + ": " + e.getDescription(), e);
    }
  }

  public static boolean matches(String source, String text, int line) {
    return match(compile(source, ""), text, line).isPresent();
  }

  /** Matches the whole text. */
  public static Optional<Matcher> match(Pattern pattern, String text, int line) {
    try {
      Matcher matcher = pattern.matcher(new Metered(text));
      return matcher.matches() ? Optional.of(matcher) : Optional.empty();
    } catch (IllegalStateException | StackOverflowError e) {
      throw new IllegalArgumentException(
          "The pattern "
              + pattern
              + " in line "
              + line
              + " of the definition takes too long to match.",
          e);
    }
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private long reads;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++reads > MAX_READS) {
        throw new IllegalStateException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
