package org.rankline.trace.analysis.clock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.Demands.Pair;

/** Finds a constant to add to each clock, such that as many clocks as possible stay as they are. */
final class Offsets {
  /** Who enters a collective last depends on the offsets, so they are found up to so many times. */
  private static final int ROUNDS = 4;

  /** Offsets that have not settled after so many looks at a pair are taken never to settle. */
  private static final long PATIENCE = 200_000_000;

  private final List<Pair> pairs;
  private final Progress progress;
  private long[] offsets;

  // A forest of the clocks joined so far. While estimating, an offset counts from the parent's.
  private final int[] parent;
  private final int[] size;

  private Offsets(int clocks, List<Pair> pairs, Progress progress) {
    this.pairs = pairs;
    this.progress = progress;
    offsets = new long[clocks];
    parent = new int[clocks];
    size = new int[clocks];
    Arrays.setAll(parent, clock -> clock);
    Arrays.fill(size, 1);
  }

  /** By clock. */
  static long[] of(Points points, Progress progress) {
    Demands demands = new Demands(points);
    long[] offsets = new long[points.clocks()];
    for (int round = 0; round < ROUNDS && demands.gather(offsets, progress); round++) {
      Offsets solution = new Offsets(offsets.length, demands.pairs(), progress);
      solution.estimate();
      boolean settled = solution.raise();
      solution.anchor();
      solution.release();
      offsets = solution.offsets;
      if (!settled || !points.hasCollectives()) {
        break;
      }
    }
    return offsets;
  }

  /** Follows a spanning tree of the shortest round trips. */
  private void estimate() {
    pairs.stream()
        .filter(Pair::isTwoWay)
        .sorted(Comparator.comparingLong(pair -> pair.most - pair.least))
        .forEachOrdered(pair -> join(pair, difference(pair)));
    long[] fromRoot = new long[offsets.length];
    Arrays.setAll(fromRoot, this::fromRoot);
    offsets = fromRoot;
  }

  /**
   * The middle of the bounds, which is right if both ways are equally fast. A late receiver makes
   * one way look slow, so it is at most twice what is needed, and 0 if nothing is.
   */
  private static long difference(Pair pair) {
    long middle = pair.least / 2 + pair.most / 2 + (pair.least % 2 + pair.most % 2) / 2;
    if (pair.least > pair.most) {
      return middle;
    }
    long needed = Math.max(pair.least, Math.min(0, pair.most));
    return Math.abs(middle - needed) <= Math.abs(needed) ? middle : 2 * needed;
  }

  private void join(Pair pair, long difference) {
    int a = root(pair.a);
    int b = root(pair.b);
    if (a != b) {
      long between = fromRoot(pair.a) + difference - fromRoot(pair.b);
      int lower = unite(a, b);
      offsets[lower] = lower == b ? between : -between;
    }
  }

  /** Joins two trees, and returns the root that is one no more. */
  private int unite(int a, int b) {
    int lower = size[a] < size[b] ? a : b;
    int upper = a + b - lower;
    parent[lower] = upper;
    size[upper] += size[lower];
    return lower;
  }

  private int root(int clock) {
    return parent[clock] == clock ? clock : root(parent[clock]);
  }

  private long fromRoot(int clock) {
    return parent[clock] == clock ? 0 : offsets[clock] + fromRoot(parent[clock]);
  }

  /**
   * Raises offsets until all demands hold. If they never do the clocks drift, and nothing changes.
   */
  private boolean raise() {
    if (pairs.stream().anyMatch(pair -> pair.least > pair.most)) {
      return false;
    }
    long[] raised = offsets.clone();
    for (long left = Math.min(raised.length, PATIENCE / pairs.size()); left >= 0; left--) {
      progress.checkCancelled();
      boolean met = true;
      for (Pair pair : pairs) {
        long difference = raised[pair.b] - raised[pair.a];
        raised[difference < pair.least ? pair.b : pair.a] += pair.miss(difference);
        met &= pair.miss(difference) == 0;
      }
      if (met) {
        offsets = raised;
        return true;
      }
      // A chain of ranks then settles at once, whichever way it runs.
      Collections.reverse(pairs);
    }
    return false;
  }

  /** Only differences count, so each set of clocks that talk leaves its median where it was. */
  private void anchor() {
    for (Pair pair : pairs) {
      if (root(pair.a) != root(pair.b)) {
        unite(root(pair.a), root(pair.b));
      }
    }
    for (List<Integer> clocks : groups(this::root)) {
      long median = median(clocks);
      clocks.forEach(clock -> offsets[clock] -= median);
    }
  }

  /** Of two, the one that more clocks have, or else the one nearer to the lowest rank's. */
  private long median(List<Integer> clocks) {
    List<Long> sorted = clocks.stream().map(clock -> offsets[clock]).sorted().toList();
    long lower = sorted.get((sorted.size() - 1) / 2);
    long upper = sorted.get(sorted.size() / 2);
    int lead = Collections.frequency(sorted, lower) - Collections.frequency(sorted, upper);
    return lead > 0 || lead == 0 && offsets[clocks.get(0)] <= lower ? lower : upper;
  }

  /** Takes their offset from clocks that share one and can do without, the smallest first. */
  private void release() {
    Map<Long, List<Pair>> borders = new HashMap<>();
    for (Pair pair : pairs) {
      if (offsets[pair.a] != offsets[pair.b]) {
        borders.computeIfAbsent(offsets[pair.a], offset -> new ArrayList<>()).add(pair);
        borders.computeIfAbsent(offsets[pair.b], offset -> new ArrayList<>()).add(pair);
      }
    }
    List<List<Integer>> groups = new ArrayList<>(groups(clock -> offsets[clock]));
    groups.sort(Comparator.comparingLong(clocks -> Math.abs(offsets[clocks.get(0)])));
    for (List<Integer> clocks : groups) {
      long offset = offsets[clocks.get(0)];
      if (borders.getOrDefault(offset, List.of()).stream().allMatch(p -> spares(p, offset))) {
        clocks.forEach(clock -> offsets[clock] = 0);
      }
    }
  }

  /** Whether the pair is no worse off if the clock with this offset loses it. */
  private boolean spares(Pair pair, long offset) {
    long difference = offsets[pair.b] - offsets[pair.a];
    long without = offsets[pair.a] == offset ? difference + offset : difference - offset;
    return pair.miss(without) <= pair.miss(difference);
  }

  private <K extends Comparable<K>> Collection<List<Integer>> groups(IntFunction<K> key) {
    Map<K, List<Integer>> groups = new TreeMap<>();
    for (int clock = 0; clock < offsets.length; clock++) {
      groups.computeIfAbsent(key.apply(clock), any -> new ArrayList<>()).add(clock);
    }
    return groups.values();
  }
}
