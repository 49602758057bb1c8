package org.rankline.trace.analysis.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.rankline.trace.model.Times;

/** Pieces of the analysis's sentences. */
public final class Phrases {
  private static final int MOST_RUNS = 4;
  private static final double NOTABLE_MARGIN = 0.1;

  private Phrases() {}

  /** Such as "1 call" or "1,200 calls". */
  public static String counted(long count, String one, String several) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : several);
  }

  /** Such as "38%", or "0.4%" where whole numbers would say too little. */
  public static String percent(double share) {
    return String.format(Locale.ROOT, share < 0.0995 ? "%.1f%%" : "%.0f%%", 100 * share);
  }

  /** A time from samples, such as "1.200 s ±15%"; without a margin of less than a tenth. */
  public static String estimate(long nanos, long margin) {
    double part = (double) margin / Math.max(1, nanos);
    return Times.duration(nanos) + (part < NOTABLE_MARGIN ? "" : " ±" + percent(part));
  }

  /** Such as "rank 3", "ranks 1-15, 20", or "212 ranks" if they are scattered. */
  public static String ranks(IntStream processes) {
    int[] sorted = processes.sorted().distinct().toArray();
    List<String> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < sorted.length; from = to++) {
      while (to < sorted.length && sorted[to] == sorted[to - 1] + 1) {
        to++;
      }
      runs.add(sorted[from] + (to - from == 1 ? "" : "-" + sorted[to - 1]));
    }
    if (runs.size() > MOST_RUNS) {
      return counted(sorted.length, "rank", "ranks");
    }
    return (sorted.length == 1 ? "rank " : "ranks ") + String.join(", ", runs);
  }

  public static String capitalized(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
