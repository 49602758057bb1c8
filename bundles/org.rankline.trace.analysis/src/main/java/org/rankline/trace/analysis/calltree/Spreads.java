package org.rankline.trace.analysis.calltree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the least and the most of some nodes' totals, a rank at a time and keeping none. */
final class Spreads {
  /**
   * By path: the nearest place at or above it that counts for a node, and else the root. Such
   * places are numbered anew, in their order, so that the work of a rank stays in small arrays.
   */
  private final int[] nearest;

  private final int[] parents;

  /** By such a place: where the nodes that it counts for begin in {@link #nodes}. */
  private final int[] firstNodes;

  private final int[] nodes;
  private final BitSet touched = new BitSet();
  private final long[] byPlace;
  private final long[] byNode;
  private final long[] least;
  private final long[] most;
  private final long[] totals;
  private final int[] leastProcess;
  private final int[] mostProcess;
  private int ranks;

  /** Each node is given as its ascending places. */
  Spreads(PathSums sums, List<int[]> origins) {
    List<int[]> outermost = origins.stream().map(sums::outermost).toList();
    BitSet counting = new BitSet();
    outermost.forEach(places -> Arrays.stream(places).forEach(counting::set));
    counting.set(0);
    parents = new int[counting.cardinality()];
    int[] numbers = new int[sums.size()];
    for (int place = 1, next = 1; place < numbers.length; place++) {
      numbers[place] = numbers[sums.parent(place)];
      if (counting.get(place)) {
        parents[next] = numbers[place];
        numbers[place] = next++;
      }
    }
    nearest = new int[numbers.length];
    Arrays.setAll(nearest, path -> numbers[sums.place(path)]);
    firstNodes = new int[parents.length + 1];
    outermost.forEach(places -> Arrays.stream(places).forEach(at -> firstNodes[numbers[at]]++));
    Arrays.parallelPrefix(firstNodes, Integer::sum);
    nodes = new int[firstNodes[parents.length]];
    for (int node = 0; node < outermost.size(); node++) {
      for (int place : outermost.get(node)) {
        nodes[--firstNodes[numbers[place]]] = node;
      }
    }
    byPlace = new long[parents.length];
    byNode = new long[origins.size()];
    least = new long[byNode.length];
    most = new long[byNode.length];
    totals = new long[byNode.length];
    leastProcess = new int[byNode.length];
    mostProcess = new int[byNode.length];
  }

  /** Adds own time of the current rank. */
  void add(int path, long nanos) {
    byPlace[nearest[path]] += nanos;
    touched.set(nearest[path]);
  }

  /** Ends the current rank. */
  void endRank(int process) {
    for (int place = touched.length() - 1; place >= 0; place = touched.previousSetBit(place - 1)) {
      long total = byPlace[place];
      for (int at = firstNodes[place]; at < firstNodes[place + 1]; at++) {
        byNode[nodes[at]] += total;
      }
      byPlace[parents[place]] += total;
      touched.set(parents[place]);
      byPlace[place] = 0;
    }
    touched.clear();
    for (int node = 0; node < byNode.length; node++) {
      long total = byNode[node];
      totals[node] += total;
      if (total < least[node] || ranks == 0) {
        least[node] = total;
        leastProcess[node] = process;
      }
      if (total > most[node] || ranks == 0) {
        most[node] = total;
        mostProcess[node] = process;
      }
    }
    Arrays.fill(byNode, 0);
    ranks++;
  }

  int ranks() {
    return ranks;
  }

  Spread of(int node) {
    long mean = totals[node] / Math.max(1, ranks);
    return new Spread(least[node], leastProcess[node], mean, most[node], mostProcess[node]);
  }
}
