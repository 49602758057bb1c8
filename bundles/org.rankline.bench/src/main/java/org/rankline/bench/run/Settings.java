package org.rankline.bench.run;

import org.rankline.bench.Result;
import org.rankline.bench.scan.Scan;

/**
 * What to measure. Settings that cannot be run are refused with an {@link IllegalArgumentException}
 * whose message is meant for the user.
 *
 * @param iterations exchanges in one timing, or {@link #AUTOMATIC}
 * @param cases timings of each size
 */
public record Settings(Pattern pattern, int ranks, Sizes sizes, int iterations, int cases) {
  /** In place of a count of iterations: the larger the messages, the fewer. */
  public static final int AUTOMATIC = -1;

  /** A run of a few seconds. */
  public static final Settings DEFAULT =
      new Settings(Pattern.PING_PONG, 2, Sizes.parse("8:4M"), AUTOMATIC, 5);

  private static final long BYTES_PER_TIMING = 32L << 20;
  private static final int MESSAGES_PER_TIMING = 6400;
  private static final int MOST_AUTOMATIC = 1000;
  private static final int MOST_ITERATIONS = 99_999_999;

  /** Checks the settings. */
  public Settings {
    checkRange("Ranks", ranks, 2, 65_536);
    pattern.checkRanks(ranks);
    pattern.checkSizes(ranks, sizes);
    if (iterations != AUTOMATIC) {
      checkRange("Iterations", iterations, 1, MOST_ITERATIONS);
    }
    checkRange("Cases", cases, 1, 100_000);
    if (pattern == Pattern.PAIR_SCAN) {
      checkRange("Ranks of a pair scan", ranks, 2, Scan.MAX_HOSTS);
      if ((long) ranks * (ranks - 1) / 2 * cases > Result.MAX_TIMINGS) {
        throw new IllegalArgumentException(
            "Pairs of ranks times cases must be at most "
                + Result.MAX_TIMINGS
                + ". Run one rank per host, or fewer cases.");
      }
    } else if ((long) ranks * cases * sizes.all().size() > Result.MAX_TIMINGS) {
      throw new IllegalArgumentException(
          "Ranks times cases times sizes must be at most " + Result.MAX_TIMINGS + ".");
    }
  }

  /** Reads a count of iterations, or {@code auto} or nothing for {@link #AUTOMATIC}. */
  public static int parseIterations(String text) {
    String word = text.strip();
    if (word.matches("(?i)|auto(matic)?")) {
      return AUTOMATIC;
    }
    if (!word.matches("\\d{1,18}")) {
      throw new IllegalArgumentException(
          "Iterations must be a whole number or auto, not \"" + text + "\".");
    }
    return (int) Math.min(Long.parseLong(word), Integer.MAX_VALUE);
  }

  /** The iterations in a timing of this size. */
  public int iterationsAt(long bytes) {
    if (iterations != AUTOMATIC) {
      return iterations;
    }
    long messages = Math.min(MESSAGES_PER_TIMING, BYTES_PER_TIMING / Math.max(1, bytes));
    return (int) Math.max(2, Math.min(MOST_AUTOMATIC, messages / pattern.messages(ranks)));
  }

  /** What a rank's buffers take. */
  long bytesPerRank() {
    return pattern.buffers(ranks) * sizes.largest();
  }

  private static void checkRange(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(name + " must be from " + min + " to " + max + ".");
    }
  }
}
