package org.rankline.trace.render.measure;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;

/** How much of one category each rank has in a range: inclusive time, or for events the count. */
public final class RankAmounts {
  private final int[] ranks;
  private final long[] amounts;
  private final boolean counts;

  /** Adds up each rank's threads. */
  public RankAmounts(Query query, TimeRange range, int category, Progress progress) {
    List<Timeline> timelines = query.overview().timelines();
    counts = query.overview().categories().get(category).shape() == Shape.EVENT;
    ranks = timelines.stream().mapToInt(Timeline::process).distinct().toArray();
    amounts = new long[ranks.length];
    for (int i = 0; i < timelines.size(); i++) {
      Tally tally = query.profile(range, new int[] {i}, progress).get(category);
      amounts[Arrays.binarySearch(ranks, timelines.get(i).process())] +=
          counts ? tally.count() : tally.inclusive();
    }
  }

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
