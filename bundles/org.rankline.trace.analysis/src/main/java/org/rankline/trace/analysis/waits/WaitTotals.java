package org.rankline.trace.analysis.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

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
   * @param line a number for the line that made the call, -1 for none, or {@link #ANY}
   */
  public record Key(
      WaitPattern pattern, boolean atMost, int process, int category, int region, int line) {
    static final Comparator<Key> ORDER =
        Comparator.comparing(Key::pattern)
            .thenComparing(Key::atMost)
            .thenComparingInt(Key::process)
            .thenComparingInt(Key::region)
            .thenComparingInt(Key::category)
            .thenComparingInt(Key::line);
  }

  /** What is told apart, beside the pattern. */
  public enum By {
    RANK,
    CALL,
    REGION,
    /** The call, and the line that made it. */
    SITE
  }

  /** The waiting time that one world rank suffered, or caused. */
  public record Share(int process, long nanos) {
    public static final Comparator<Share> LARGEST_FIRST =
        Comparator.comparingLong(Share::nanos).reversed().thenComparingInt(Share::process);
  }

  /**
   * A sum of waits, each clipped to the range.
   *
   * @param victims who waited, the longest first
   * @param causes for whom, the longest first; by rank, no more than the first {@value
   *     #MOST_CAUSES}
   * @param worst the longest one
   * @param site where that one was called; null if the trace does not tell
   */
  public record Total(
      Key key,
      long nanos,
      long count,
      List<Share> victims,
      List<Share> causes,
      Wait worst,
      @Nullable CodePlace site) {}

  static final int MOST_CAUSES = 8;
  private static final int CHECK_EVERY = 1 << 14;

  /** Nanoseconds by world rank. Most waits are for the same rank as the one before. */
  private static final class ByProcess {
    private final Map<Integer, long[]> nanos = new HashMap<>();
    private int lastProcess;
    private long[] last;

    void add(int process, long time) {
      if (last == null || process != lastProcess) {
        last = nanos.computeIfAbsent(process, key -> new long[1]);
        lastProcess = process;
      }
      last[0] += time;
    }
  }

  private static final class Sum {
    private final Key key;
    private final ByProcess victims = new ByProcess();
    private final ByProcess causes = new ByProcess();
    private long nanos;
    private long count;
    private long longest = -1;
    private Wait worst;
    private int site;

    Sum(Key key) {
      this.key = key;
    }

    Total total(Stacks stacks) {
      int most = key.process == ANY ? Integer.MAX_VALUE : MOST_CAUSES;
      return new Total(
          key,
          nanos,
          count,
          shares(victims.nanos, most),
          shares(causes.nanos, most),
          worst,
          stacks.place(site));
    }
  }

  private final Waits waits;
  private final int[] processes;
  private final boolean byRank;
  private final boolean byCall;
  private final boolean byRegion;
  private final boolean bySite;
  private final Progress progress;
  private final Map<Key, Sum> sums = new HashMap<>();

  /** For each pattern, the sum that it last went to. */
  private final Sum[] recent = new Sum[WaitPattern.values().length];

  private long lastAdded = -1;

  private WaitTotals(Overview overview, Waits waits, Set<By> by, Progress progress) {
    this.waits = waits;
    this.progress = progress;
    processes = overview.timelines().stream().mapToInt(Timeline::process).toArray();
    byRank = by.contains(By.RANK);
    bySite = by.contains(By.SITE);
    byCall = by.contains(By.CALL) || bySite;
    byRegion = by.contains(By.REGION);
  }

  public static List<Share> shares(Map<Integer, long[]> byProcess, int most) {
    return byProcess.entrySet().stream()
        .map(entry -> new Share(entry.getKey(), entry.getValue()[0]))
        .sorted(Share.LARGEST_FIRST)
        .limit(most)
        .toList();
  }

  public static List<Total> of(
      Overview overview, Waits waits, TimeRange range, Set<By> by, Progress progress) {
    return of(overview, waits, List.of(range), process -> true, by, progress);
  }

  /** The waits of some world ranks in some ranges, which are in order. */
  public static List<Total> of(
      Overview overview,
      Waits waits,
      List<TimeRange> parts,
      IntPredicate ranks,
      Set<By> by,
      Progress progress) {
    return new WaitTotals(overview, waits, by, progress).sum(parts, ranks);
  }

  private List<Total> sum(List<TimeRange> parts, IntPredicate ranks) {
    List<Total> totals = new ArrayList<>();
    for (int i = 0; i < processes.length; i++) {
      progress.checkCancelled();
      int timeline = i;
      if (ranks.test(processes[i])) {
        parts.forEach(
            part -> waits.scan(timeline, part, (wait, time) -> add(timeline, wait, time)));
      }
      if (i + 1 == processes.length || byRank && processes[i + 1] != processes[i]) {
        sums.values().forEach(sum -> totals.add(sum.total(waits.stacks)));
        sums.clear();
        Arrays.fill(recent, null);
      }
    }
    totals.sort(Comparator.comparing(Total::key, Key.ORDER));
    return totals;
  }

  private void add(int timeline, long wait, long time) {
    if (wait % CHECK_EVERY == 0) {
      progress.checkCancelled();
    }
    Sum sum = sumFor(timeline, wait);
    sum.nanos += time;
    // Another rank's pause may cut a wait in two.
    sum.count += wait == lastAdded ? 0 : 1;
    lastAdded = wait;
    sum.victims.add(processes[timeline], time);
    sum.causes.add(processes[waits.cause(wait)], time);
    if (time > sum.longest) {
      sum.longest = time;
      sum.worst = waits.get(timeline, wait);
      sum.site = waits.site(wait);
    }
  }

  private Sum sumFor(int timeline, long wait) {
    WaitPattern pattern = waits.pattern(wait);
    boolean atMost = waits.isBound(wait);
    int category = byCall ? waits.category(wait) : ANY;
    int region = byRegion ? waits.region(wait) : ANY;
    int line = bySite ? waits.line(wait) : ANY;
    Sum sum = recent[pattern.ordinal()];
    if (sum == null
        || sum.key.atMost != atMost
        || sum.key.category != category
        || sum.key.region != region
        || sum.key.line != line) {
      Key key =
          new Key(pattern, atMost, byRank ? processes[timeline] : ANY, category, region, line);
      sum = sums.computeIfAbsent(key, Sum::new);
      recent[pattern.ordinal()] = sum;
    }
    return sum;
  }
}
