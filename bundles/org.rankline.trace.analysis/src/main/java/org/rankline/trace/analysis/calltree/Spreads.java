package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the least and the most of some nodes' totals, a rank at a time and keeping none. */
final class Spreads {
  private final PathSums sums;

  /** By place: where its nodes begin in {@link #nodes}, which are those that it counts for. */
  private final int[] firstNodes;

  private final int[] nodes;

  /** By place: the nearest one at or above it that counts for a node; the root if none does. */
  private final int[] nearest;

  private final SparseSums byPlace = new SparseSums();
  private final SparseSums byNode = new SparseSums();
  private final Spread[] found;
  private final long[] totals;
  private int ranks;

  /** Each node is given as its ascending places. */
  Spreads(PathSums sums, List<int[]> origins) {
    this.sums = sums;
    List<int[]> outermost = origins.stream().map(sums::outermost).toList();
    firstNodes = new int[sums.size() + 1];
    outermost.forEach(places -> Arrays.stream(places).forEach(place -> firstNodes[place]++));
    Arrays.parallelPrefix(firstNodes, Integer::sum);
    nodes = new int[firstNodes[sums.size()]];
    for (int node = 0; node < outermost.size(); node++) {
      for (int place : outermost.get(node)) {
        nodes[--firstNodes[place]] = node;
      }
    }
    nearest = new int[sums.size()];
    for (int place = 1; place < nearest.length; place++) {
      nearest[place] = firstNodes[place] < firstNodes[place + 1] ? place : above(place);
    }
    found = new Spread[origins.size()];
    Arrays.fill(found, new Spread(0, 0, 0, 0, 0));
    totals = new long[found.length];
  }

  private int above(int place) {
    return nearest[sums.parent(place)];
  }

  /** Adds own time of the current rank. */
  void add(int path, long nanos) {
    byPlace.add(nearest[sums.place(path)], nanos, 0);
  }

  /** Ends the current rank. */
  void endRank(int process) {
    for (int i = 0; i < byPlace.size(); i++) {
      byPlace.add(above(byPlace.key(i)), 0, 0);
    }
    int[] places = new int[byPlace.size()];
    Arrays.setAll(places, byPlace::key);
    Arrays.sort(places);
    for (int i = places.length - 1; i >= 0; i--) {
      int place = places[i];
      long total = byPlace.nanos(place);
      for (int at = firstNodes[place]; at < firstNodes[place + 1]; at++) {
        byNode.add(nodes[at], total, 0);
      }
      byPlace.add(above(place), total, 0);
    }
    for (int node = 0; node < found.length; node++) {
      take(node, byNode.nanos(node), process);
    }
    ranks++;
    byPlace.clear();
    byNode.clear();
  }

  private void take(int node, long total, int process) {
    totals[node] += total;
    Spread old = found[node];
    if (ranks == 0) {
      found[node] = new Spread(total, process, 0, total, process);
    } else if (total < old.least()) {
      found[node] = new Spread(total, process, 0, old.most(), old.mostProcess());
    } else if (total > old.most()) {
      found[node] = new Spread(old.least(), old.leastProcess(), 0, total, process);
    }
  }

  /** One for each node. */
  List<Spread> finish() {
    List<Spread> spreads = new ArrayList<>();
    for (int node = 0; node < found.length; node++) {
      Spread ends = found[node];
      long mean = totals[node] / Math.max(1, ranks);
      spreads.add(
          new Spread(ends.least(), ends.leastProcess(), mean, ends.most(), ends.mostProcess()));
    }
    return spreads;
  }
}
