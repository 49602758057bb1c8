package org.rankline.trace.index;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Writes whole tables, with their trees and directory entries. Each thread has one. */
final class TableWriter {
  private static final int LEAVES_AT_ONCE = 32;

  /** By category, over all the tables that it wrote. */
  final Tallies totals = new Tallies();

  private final Numbering numbering;
  private final long[] directory;
  private final Parts parts;
  private final Edges edges = new Edges();
  private final TreeWriter tree;
  private final StateSweep sweep;
  private final long[][] buffers = new long[Kind.values().length][];

  // The table being written, and its current leaf.
  private Kind kind;
  private int entry;
  private long leaves;
  private long leafStart;
  private long leafEnd;
  private long leafLongest;

  TableWriter(Numbering numbering, long[] directory, Parts parts) {
    this.numbering = numbering;
    this.directory = directory;
    this.parts = parts;
    tree = new TreeWriter(parts, edges);
    sweep = new StateSweep(numbering.categories.size(), edges, tree.leaf());
    Arrays.setAll(buffers, i -> new long[LEAVES_AT_ONCE * Layout.LEAF * Kind.values()[i].width]);
  }

  /** Writes one table, and tells {@code written} of every so many records. */
  void write(int timeline, Kind kind, RunMerge records, IntConsumer written) throws IOException {
    if (records.count() == 0) {
      return;
    }
    this.kind = kind;
    leaves = 0;
    entry = timeline * Layout.ENTRY;
    int table = entry + kind.ordinal() * Layout.TABLE;
    int leafWords = Layout.LEAF * kind.width;
    long[] buffer = buffers[kind.ordinal()];
    long tableEnd = Long.MIN_VALUE;
    boolean first = true;
    tree.begin(kind, records.count());
    for (int words = records.next(buffer); words > 0; words = records.next(buffer)) {
      for (int at = 0; at < words; at += leafWords) {
        if (!first || at > 0) {
          endLeaf(buffer[at], false);
        }
        addLeaf(buffer, at, Math.min(words, at + leafWords));
        tableEnd = Math.max(tableEnd, leafEnd);
      }
      long address = parts.write(0, buffer, words);
      if (first) {
        directory[table + Layout.RECORDS] = address;
        first = false;
      }
      written.accept(words / kind.width);
    }
    endLeaf(tableEnd, true);
    directory[table + Layout.COUNT] = records.count();
    Tallies byEdge = tree.end(directory, table);
    for (int i = 0; i < byEdge.size && kind != Kind.LOOSE; i++) {
      int edge = byEdge.slots[i];
      totals.addLengths(edges.category(edge), byEdge.words, edge * Tallies.WORDS);
      totals.addTimes(edges.category(edge), byEdge.words, edge * Tallies.WORDS);
    }
  }

  /** Tallies the records, and gives them their final numbers and depths. */
  private void addLeaf(long[] buffer, int from, int to) {
    if (kind == Kind.STATES) {
      addStates(buffer, from, to);
    } else {
      addOthers(buffer, from, to);
    }
    long lastEnd = buffer[from + 1];
    long longest = 0;
    for (int at = from; at < to; at += kind.width) {
      lastEnd = Tallies.greater(lastEnd, buffer[at + 1]);
      longest = Tallies.greater(longest, buffer[at + 1] - buffer[at]);
    }
    leafStart = buffer[from];
    leafEnd = lastEnd;
    leafLongest = longest;
  }

  private void addStates(long[] buffer, int from, int to) {
    int depths = 0;
    int width = Kind.STATES.width;
    for (int at = from; at < to; at += width) {
      long next = buffer[at + width < to ? at + width : at];
      long word = buffer[at + 2];
      int category = numbering.categoryOf[Layout.category(word)];
      int depth =
          Math.min(Layout.MAX_DETAIL, sweep.begin(category, buffer[at], buffer[at + 1], next));
      depths = Math.max(depths, depth + 1);
      buffer[at + 2] = Layout.word(category, depth, Layout.value(word));
    }
    if (depths > directory[entry + Layout.DEPTHS]) {
      directory[entry + Layout.DEPTHS] = depths;
    }
  }

  private void addOthers(long[] buffer, int from, int to) {
    for (int at = from; at < to; at += kind.width) {
      long word = buffer[at + 2];
      int category = numbering.categoryOf[Layout.category(word)];
      addOther(buffer, at, category);
      buffer[at + 2] = Layout.word(category, Layout.detail(word), Layout.value(word));
    }
  }

  private void addOther(long[] buffer, int at, int category) {
    tree.leaf().addLength(edges.of(category, Layout.NO_CATEGORY), buffer[at + 1] - buffer[at]);
    if (kind == Kind.ARROWS) {
      int target = numbering.timelineOf[(int) buffer[at + 3]];
      buffer[at + 3] = Layout.pair((int) (buffer[at + 3] >> 32), target);
      TargetMask.add(directory, entry + Layout.TARGETS, target, numbering.timelines.size());
    }
  }

  private void endLeaf(long sliceEnd, boolean last) throws IOException {
    if (kind == Kind.STATES) {
      sweep.cut(sliceEnd, last || ++leaves * Layout.LEAF % Layout.span(Layout.EXACT_LEVEL) == 0);
    }
    tree.endLeaf(leafStart, leafEnd, leafLongest, last);
  }
}
