package org.rankline.trace.index.build;

import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.tally.Tallies;

/** Writes the nodes above a table, from the leaves up, as its records go by. */
final class TreeWriter {
  private static final int LEVELS = 28;

  private final TableFiles parts;
  private final CategoryPairs edges;

  // What the unfinished node of each level has so far. Above the root is the table's own.
  private final Tallies[] tallies = new Tallies[LEVELS];
  private final long[][] links = new long[LEVELS][IndexLayout.FAN * IndexLayout.LINK];
  private final int[] children = new int[LEVELS];

  private long[] node = new long[1024];
  private int height;
  private int amountField;

  TreeWriter(TableFiles parts, CategoryPairs edges) {
    this.parts = parts;
    this.edges = edges;
    Arrays.setAll(tallies, level -> new Tallies());
  }

  /** Where the current leaf is to be tallied, by edge. */
  Tallies leaf() {
    return tallies[0];
  }

  void begin(DrawableKind kind, long count) {
    height = IndexLayout.height(count);
    amountField = kind == DrawableKind.STATES ? Tallies.EXCLUSIVE : Tallies.COUNT;
  }

  /** Writes the current leaf, and the nodes that it completes. */
  void endLeaf(long start, long lastEnd, long longest, boolean last) throws IOException {
    for (int level = 0; ; level++) {
      int at = children[level + 1]++ * IndexLayout.LINK;
      long[] above = links[level + 1];
      above[at + IndexLayout.START] = start;
      above[at + IndexLayout.LAST_END] = lastEnd;
      above[at + IndexLayout.LONGEST] = longest;
      above[at + IndexLayout.ADDRESS] = write(level);
      if (level == height || !last && children[level + 1] < IndexLayout.FAN) {
        return;
      }
      start = above[IndexLayout.START];
      for (int link = 0; link < at; link += IndexLayout.LINK) {
        lastEnd = Math.max(lastEnd, above[link + IndexLayout.LAST_END]);
        longest = Math.max(longest, above[link + IndexLayout.LONGEST]);
      }
    }
  }

  /** After the last leaf: copies the link to the root, and returns the table's tallies by edge. */
  Tallies end(long[] directory, int at) {
    System.arraycopy(links[height + 1], 0, directory, at, IndexLayout.LINK);
    children[height + 1] = 0;
    Tallies table = tallies[height + 1];
    tallies[height + 1] = new Tallies();
    return table;
  }

  private long write(int level) throws IOException {
    Tallies own = tallies[level];
    boolean exact = IndexLayout.isExact(level, height);
    int at = 1 + children[level] * IndexLayout.LINK;
    int length = at + own.size * (exact ? 1 + Tallies.WORDS : 1);
    if (length > node.length) {
      node = new long[2 * length];
    }
    node[0] = IndexLayout.header(children[level], own.size);
    System.arraycopy(links[level], 0, node, 1, at - 1);
    for (int i = 0; i < own.size; i++) {
      int from = own.slots[i] * Tallies.WORDS;
      node[at + i] = IndexLayout.share(edges.key(own.slots[i]), own.words[from + amountField]);
      if (exact) {
        System.arraycopy(own.words, from, node, at + own.size + i * Tallies.WORDS, Tallies.WORDS);
      }
    }
    tallies[level + 1].addAll(own);
    own.clear();
    children[level] = 0;
    return parts.write(Math.min(level + 1, IndexLayout.TIERS - 1), node, length);
  }
}
