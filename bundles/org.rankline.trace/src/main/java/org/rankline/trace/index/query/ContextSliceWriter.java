package org.rankline.trace.index.query;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.index.store.MappedLongs;

/** Writes the trees that {@link ContextSlices} reads, children before their parents. */
final class ContextSliceWriter {
  /** A node keeps its sums only if they are so many times fewer than what they replace. */
  private static final int LEAST_SAVING = 2;

  /** A node that is being written. */
  private static final class Node {
    long start = Long.MAX_VALUE;
    long lastEnd = Long.MIN_VALUE;

    /** How many records and sums a query reads for the whole of it. */
    long cost;

    long address;
  }

  private final MappedLongs.Sink out;

  /** By level, the sums of the node that is being written. */
  private final List<ContextTimes> levels = new ArrayList<>();

  private long position;

  ContextSliceWriter(MappedLongs.Sink out) {
    this.out = out;
  }

  /** Writes a tree for each, and then the addresses of their roots. */
  void write(List<ContextRecords> tables) throws IOException {
    long[] roots = new long[tables.size()];
    for (int i = 0; i < roots.length; i++) {
      int height = ContextSlices.height(tables.get(i).count());
      while (levels.size() <= height) {
        levels.add(new ContextTimes());
      }
      roots[i] = write(tables.get(i), height, 0).address;
    }
    add(roots);
  }

  private Node write(ContextRecords records, int level, long first) throws IOException {
    ContextTimes sums = levels.get(level);
    sums.clear();
    Node node = new Node();
    long end = Math.min(records.count(), first + ContextSlices.span(level));
    long[] children = new long[ContextSlices.children(level, end - first)];
    if (level == 0) {
      node.cost = end - first;
      records.visit(
          first,
          end,
          (context, category, start, stop) -> {
            sums.add(context, category, stop - start, 1);
            node.start = Math.min(node.start, start);
            node.lastEnd = Math.max(node.lastEnd, stop);
          });
    }
    for (int i = 0; i < children.length; i++) {
      Node child = write(records, level - 1, first + i * ContextSlices.span(level - 1));
      levels.get(level - 1).forEach(sums::add);
      node.start = Math.min(node.start, child.start);
      node.lastEnd = Math.max(node.lastEnd, child.lastEnd);
      node.cost += child.cost;
      children[i] = child.address;
    }
    boolean kept = (long) LEAST_SAVING * sums.size() <= node.cost;
    node.address = position;
    add(node.start, node.lastEnd, kept ? sums.size() : ContextSlices.NO_SUMS);
    add(children);
    if (kept) {
      node.cost = sums.size();
      add(sums.words());
    }
    return node;
  }

  private void add(long... words) throws IOException {
    for (long word : words) {
      out.add(word);
    }
    position += words.length;
  }
}
