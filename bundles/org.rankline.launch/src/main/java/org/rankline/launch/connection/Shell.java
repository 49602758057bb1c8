package org.rankline.launch.connection;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps text as text in a POSIX shell script. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./+,:@-]+");

  private Shell() {}

  /** One word that the shell reads back as exactly this text. */
  public static String quote(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("a command cannot hold a NUL character");
    }
    return isPlain(text) ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** A command line of these words. */
  public static String join(List<String> words) {
    return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
  }

  /** Whether the text is one word even where nobody quotes it. */
  public static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches();
  }
}
