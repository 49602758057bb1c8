package org.rankline.bench.run;

import org.rankline.bench.Result;

/**
 * What to measure. Settings that cannot be run are refused with an {@link IllegalArgumentException}
 * whose message is meant for the user.
 *
 * @param iterations exchanges in one timing
 * @param cases timings of each size
 */
public record Settings(Pattern pattern, int ranks, Sizes sizes, int iterations, int cases) {
  /** A run of a few seconds. */
  public static final Settings DEFAULT =
      new Settings(Pattern.PING_PONG, 2, Sizes.parse("8:4M"), 100, 5);

  /** Checks the settings. */
  public Settings {
    checkRange("Ranks", ranks, 2, 65_536);
    pattern.checkRanks(ranks);
    checkRange("Iterations", iterations, 1, 99_999_999);
    checkRange("Cases", cases, 1, 100_000);
    if ((long) ranks * cases * sizes.all().size() > Result.MAX_TIMINGS) {
      throw new IllegalArgumentException(
          "Ranks times cases times sizes must be at most " + Result.MAX_TIMINGS + ".");
    }
  }

  private static void checkRange(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(name + " must be from " + min + " to " + max + ".");
    }
  }
}
