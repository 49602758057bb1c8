package org.rankline.trace.render.chart;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.rankline.trace.model.Times;

/**
 * How much of one category each rank has in a range.
 *
 * @param amounts for each of the ranks, its inclusive time
 * @param counts whether they are numbers of events instead
 */
public record RankAmounts(int[] ranks, long[] amounts, boolean counts) {
  int size() {
    return ranks.length;
  }

  int rank(int index) {
    return ranks[index];
  }

  long amount(int index) {
    return amounts[index];
  }

  /** The first index with the most, from one index up to another. */
  int most(int from, int to) {
    return IntStream.range(from, to)
        .reduce((a, b) -> amounts[b] > amounts[a] ? b : a)
        .orElseThrow();
  }

  int least(int from, int to) {
    return IntStream.range(from, to)
        .reduce((a, b) -> amounts[b] < amounts[a] ? b : a)
        .orElseThrow();
  }

  double mean(int from, int to) {
    return Arrays.stream(amounts, from, to).asDoubleStream().average().orElse(0);
  }

  /** The label of a level on an axis with this step and top. */
  String tick(long level, long step, long top) {
    return counts ? format(level) : Times.tick(level, step, top);
  }

  private String format(double amount) {
    return counts
        ? new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT))
            .format(amount)
        : Times.duration(Math.round(amount));
  }

  /** The amounts from one index up to another, in words. */
  public String describe(int from, int to) {
    if (to - from == 1) {
      return "rank " + ranks[from] + ": " + format(amounts[from]);
    }
    int most = most(from, to);
    int least = least(from, to);
    return String.format(
        Locale.ROOT,
        "most %s (rank %d), mean %s, least %s (rank %d)",
        format(amounts[most]),
        ranks[most],
        format(mean(from, to)),
        format(amounts[least]),
        ranks[least]);
  }
}
