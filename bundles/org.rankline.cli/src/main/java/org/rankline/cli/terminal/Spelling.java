package org.rankline.cli.terminal;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Guesses what a mistyped word meant. Picocli's guess needs an option's first two letters. */
final class Spelling {
  private static final int MOST_SLIPS = 2;

  private Spelling() {}

  /** The known words that it begins, or else those that the fewest slips lead to. */
  static List<String> nearest(String typed, Collection<String> known) {
    String word = bare(typed);
    List<String> longer =
        known.stream().filter(name -> word.length() > 1 && bare(name).startsWith(word)).toList();
    if (!longer.isEmpty()) {
      return longer;
    }
    for (int slips = 0; slips <= Math.min(MOST_SLIPS, word.length() / 3); slips++) {
      int allowed = slips;
      List<String> near = known.stream().filter(name -> within(word, bare(name), allowed)).toList();
      if (!near.isEmpty()) {
        return near;
      }
    }
    return List.of();
  }

  private static String bare(String word) {
    return word.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }

  /** A slip is a letter that is wrong, missing or extra, or two that changed places. */
  private static boolean within(String a, String b, int slips) {
    if (a.isEmpty() || b.isEmpty() || slips < 0) {
      return a.length() + b.length() <= slips;
    }
    if (a.charAt(0) == b.charAt(0)) {
      return within(a.substring(1), b.substring(1), slips);
    }
    boolean swapped = b.length() > 1 && a.startsWith("" + b.charAt(1) + b.charAt(0));
    return within(a.substring(1), b.substring(1), slips - 1)
        || within(a.substring(1), b, slips - 1)
        || within(a, b.substring(1), slips - 1)
        || swapped && within(a.substring(2), b.substring(2), slips - 1);
  }
}
