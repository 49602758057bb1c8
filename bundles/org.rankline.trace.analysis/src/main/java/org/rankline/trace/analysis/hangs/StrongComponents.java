package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Tarjan's strongly connected components, without recursion: a ring may have 100,000 ranks. */
final class StrongComponents {
  private StrongComponents() {}

  /** The components of the nodes that are not left out, each after all that it leads to. */
  static List<int[]> of(List<int[]> children, BitSet leftOut) {
    int count = children.size();
    int[] order = new int[count];
    int[] lowest = new int[count];
    int[] nextChild = new int[count];
    int[] path = new int[count];
    int[] open = new int[count];
    BitSet closed = (BitSet) leftOut.clone();
    List<int[]> components = new ArrayList<>();
    int visited = 0;
    int opened = 0;
    for (int root = closed.nextClearBit(0); root < count; root = closed.nextClearBit(root)) {
      int depth = 0;
      path[0] = root;
      while (depth >= 0) {
        int node = path[depth];
        if (order[node] == 0) {
          order[node] = ++visited;
          lowest[node] = visited;
          open[opened++] = node;
        }
        if (nextChild[node] < children.get(node).length) {
          int child = children.get(node)[nextChild[node]++];
          if (!closed.get(child) && order[child] == 0) {
            path[++depth] = child;
          } else if (!closed.get(child)) {
            lowest[node] = Math.min(lowest[node], order[child]);
          }
          continue;
        }
        if (lowest[node] == order[node]) {
          int end = opened;
          do {
            closed.set(open[--opened]);
          } while (open[opened] != node);
          components.add(Arrays.copyOfRange(open, opened, end));
        }
        if (--depth >= 0) {
          lowest[path[depth]] = Math.min(lowest[path[depth]], lowest[node]);
        }
      }
    }
    return components;
  }
}
