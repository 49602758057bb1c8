package org.rankline.trace.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.rankline.core.Progress;
import org.rankline.trace.Overview;
import org.rankline.trace.TimeRange;
import org.rankline.trace.Timeline;
import org.rankline.trace.analysis.links.Ranks;

/** The waits in a range, summed in a way that a key chooses. */
public final class WaitTotals {
  /** In a key, a field that is not told apart. */
  public static final int ANY = -2;

  /**
   * What a total is of. Bounds are never added to exact waits.
   *
   * @param process the world rank that waited, or {@link #ANY}
   * @param category that of the call, or {@link #ANY}
   * @param region that of the user's region around it, -1 for none, or {@link #ANY}
   */
  public record Key(WaitPattern pattern, boolean atMost, int process, int category, int region) {
    static final Comparator<Key> ORDER =
        Comparator.comparing(Key::pattern)
            .thenComparing(Key::atMost)
            .thenComparingInt(Key::process)
            .thenComparingInt(Key::region)
            .thenComparingInt(Key::category);
  }

  /** What is told apart, beside the pattern. */
  public enum By {
    RANK,
    CALL,
    REGION
  }

  /** The waiting time that one world rank suffered, or caused. */
  public record Share(int process, long nanos) {
    static final Comparator<Share> LARGEST_FIRST =
        Comparator.comparingLong(Share::nanos).reversed().thenComparingInt(Share::process);
  }

  /**
   * A sum of waits, each clipped to the range.
   *
   * @param victims who waited, the longest first
   * @param causes for whom, the longest first; by rank, no more than the first {@value
   *     #MOST_CAUSES}
   * @param worst the longest one
   */
  public record Total(
      Key key, long nanos, long count, List<Share> victims, List<Share> causes, Wait worst) {}

  static final int MOST_CAUSES = 8;
  private static final int CHECK_EVERY = 1 << 14;

  private static final class Sum {
    private long nanos;
    private long count;
    private long longest = -1;
    private Wait worst;
    private final Map<Integer, long[]> victims = new HashMap<>();
    private final Map<Integer, long[]> causes = new HashMap<>();

    void add(Wait wait, long time, int victim, int cause) {
      nanos += time;
      count++;
      victims.computeIfAbsent(victim, key -> new long[1])[0] += time;
      causes.computeIfAbsent(cause, key -> new long[1])[0] += time;
      if (time > longest) {
        longest = time;
        worst = wait;
      }
    }

    Total total(Key key) {
      int most = key.process == ANY ? Integer.MAX_VALUE : MOST_CAUSES;
      return new Total(key, nanos, count, shares(victims, most), shares(causes, most), worst);
    }
  }

  private WaitTotals() {}

  static List<Share> shares(Map<Integer, long[]> byProcess, int most) {
    return byProcess.entrySet().stream()
        .map(entry -> new Share(entry.getKey(), entry.getValue()[0]))
        .sorted(Share.LARGEST_FIRST)
        .limit(most)
        .toList();
  }

  static List<Total> of(
      Overview overview, Waits waits, TimeRange range, Set<By> by, Progress progress) {
    List<Timeline> timelines = overview.timelines();
    Ranks ranks = new Ranks(overview);
    boolean byRank = by.contains(By.RANK);
    boolean byCall = by.contains(By.CALL);
    boolean byRegion = by.contains(By.REGION);
    List<Total> totals = new ArrayList<>();
    Map<Key, Sum> sums = new HashMap<>();
    for (int rank = 0; rank < ranks.count(); rank++) {
      progress.checkCancelled();
      int process = ranks.process(rank);
      Function<Wait, Key> key =
          wait ->
              new Key(
                  wait.pattern(),
                  wait.atMost(),
                  byRank ? process : ANY,
                  byCall ? wait.category() : ANY,
                  byRegion ? wait.region() : ANY);
      ObjLongConsumer<Wait> add =
          (wait, time) -> {
            Sum sum = sums.computeIfAbsent(key.apply(wait), unused -> new Sum());
            sum.add(wait, time, process, timelines.get(wait.cause()).process());
            if (sum.count % CHECK_EVERY == 0) {
              progress.checkCancelled();
            }
          };
      ranks.timelines(rank).forEach(timeline -> waits.forEach(timeline, range, add));
      if (byRank || rank == ranks.count() - 1) {
        sums.forEach((of, sum) -> totals.add(sum.total(of)));
        sums.clear();
      }
    }
    totals.sort(Comparator.comparing(Total::key, Key.ORDER));
    return totals;
  }
}
