package org.rankline.launch.definition.template;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps users' values apart from a definition's own syntax. A value travels through substitution
 * between two marks, and is quoted only once it is known where it has landed: in a word, a shell
 * line or a directive.
 */
public final class MarkedText {
  private static final char OPEN = '\uFDD0';
  private static final char CLOSE = '\uFDD1';
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]*");
  private static final Pattern DIRECTIVE =
      Pattern.compile("#(SBATCH|PBS|MSUB|BSUB|COBALT|\\$|\\s*@).*", Pattern.DOTALL);

  private MarkedText() {}

  public static String literal(String value) {
    return value.isEmpty() ? "" : OPEN + plain(value) + CLOSE;
  }

  /** A list of options as the user typed it: quotes group words, and nothing else has a meaning. */
  public static String literalWords(String value) {
    return words(plain(value)).stream()
        .map(word -> OPEN + word + CLOSE)
        .collect(Collectors.joining(" "));
  }

  public static String plain(String text) {
    return text.replace(String.valueOf(OPEN), "").replace(String.valueOf(CLOSE), "");
  }

  /** A referenced value, ready to replace the reference that stands at an offset in a text. */
  static String fit(String value, String text, int offset) {
    return text.lastIndexOf(OPEN, offset) > text.lastIndexOf(CLOSE, offset) ? plain(value) : value;
  }

  public static boolean isDirective(String line) {
    return DIRECTIVE.matcher(line).matches();
  }

  public static String quote(String value) {
    return !value.isEmpty() && PLAIN.matcher(value).matches()
        ? value
        : "'" + value.replace("'", "'\\''") + "'";
  }

  /** Splits at white space, with PTP's quoting. */
  public static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (c == OPEN) {
        int end = text.indexOf(CLOSE, i);
        word.append(text, i, end);
        i = end + 1;
      } else if (c == '\\'
          && i < text.length()
          && text.charAt(i) != OPEN
          && (quote == 0 || quote == '"' && text.charAt(i) == '"')) {
        word.append(text.charAt(i++));
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else {
        word.append(c);
      }
    }
    if (word != null) {
      words.add(word.toString());
    }
    return words;
  }

  /** A line of a script, with each value quoted as its place demands. */
  public static String line(String text) {
    StringBuilder line = new StringBuilder();
    char quote = 0;
    boolean nested = false;
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      if (c == OPEN) {
        int end = text.indexOf(CLOSE, i);
        String value = text.substring(i, end);
        i = end + 1;
        if (!value.isEmpty() && PLAIN.matcher(value).matches()) {
          line.append(value);
        } else if (text.stripLeading().startsWith("#")) {
          line.append(inDirective(value, quote, line.toString()));
        } else if (nested) {
          throw refusal(value, line.toString(), "only letters, digits and simple punctuation");
        } else {
          line.append(
              quote == 0
                  ? quote(value)
                  : quote == '"'
                      ? value.replaceAll("[\\\\$`\"]", "\\\\$0")
                      : value.replace("'", "'\\''"));
        }
        continue;
      }
      line.append(c);
      if (c == '\\' && quote != '\'' && i < text.length() && text.charAt(i) != OPEN) {
        line.append(text.charAt(i++));
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (c == quote) {
        quote = 0;
      }
      // Quoting starts afresh in a command substitution, and means nothing in a trailing comment.
      nested |=
          quote != '\'' && (c == '`' || c == '$' && text.startsWith("(", i))
              || quote == 0 && c == ' ' && text.startsWith("#", i);
    }
    return line.toString();
  }

  private static String inDirective(String value, char quote, String start) {
    if (value.chars().anyMatch(Character::isISOControl)) {
      throw refusal(value, start, "no line break or other control character");
    }
    if (start.startsWith("#SBATCH")) {
      String escaped = value.replaceAll("[\\\\\"']", "\\\\$0");
      return quote == 0 ? '"' + escaped + '"' : escaped;
    }
    if (start.matches("#\\s*@.*") || !isDirective(start)) {
      return value;
    }
    if (value.matches(".*[\"'\\\\#$`].*")) {
      throw refusal(value, start, "no quote, backslash, # or $");
    }
    return quote == 0 ? '"' + value + '"' : value;
  }

  private static IllegalArgumentException refusal(String value, String start, String rule) {
    return new IllegalArgumentException(
        "\""
            + value.replace("\n", "\\n").replace("\r", "\\r")
            + "\" cannot go into the script line \""
            + start.strip()
            + "\", which can hold "
            + rule
            + ".");
  }
}
