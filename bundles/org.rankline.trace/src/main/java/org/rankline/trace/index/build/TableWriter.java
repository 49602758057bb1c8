package org.rankline.trace.index.build;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.rankline.trace.index.sort.RunMerge;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.ReceiverMask;
import org.rankline.trace.index.tally.Tallies;

/** Writes whole tables, with their trees and directory entries. Each thread has one. */
final class TableWriter {
  private static final int LEAVES_AT_ONCE = 32;

  /** By category, over all the tables that it wrote. */
  final Tallies totals = new Tallies();

  private final Numbering numbering;
  private final long[] directory;
  private final TableFiles parts;
  private final CategoryPairs edges = new CategoryPairs();
  private final TreeWriter tree;
  private final StateSweep sweep;
  private final long[][] buffers = new long[DrawableKind.values().length][];

  // The table being written, and its current leaf.

  @SuppressWarnings("NullAway.Init")
  private DrawableKind kind;

  private int entry;
  private long leaves;
  private long leafStart;
  private long leafEnd;
  private long leafLongest;

  TableWriter(Numbering numbering, long[] directory, TableFiles parts) {
    this.numbering = numbering;
    this.directory = directory;
    this.parts = parts;
    tree = new TreeWriter(parts, edges);
    sweep = new StateSweep(numbering.categories.size(), edges, tree.leaf());
    Arrays.setAll(
        buffers, i -> new long[LEAVES_AT_ONCE * IndexLayout.LEAF * DrawableKind.values()[i].width]);
  }

  /** Writes one table, and tells {@code written} of every so many records. */
  void write(int timeline, DrawableKind kind, RunMerge records, IntConsumer written)
      throws IOException {
    if (records.count() == 0) {
      return;
    }
    this.kind = kind;
    leaves = 0;
    entry = timeline * IndexLayout.ENTRY;
    int table = entry + kind.ordinal() * IndexLayout.TABLE;
    int leafWords = IndexLayout.LEAF * kind.width;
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
        directory[table + IndexLayout.RECORDS] = address;
        first = false;
      }
      written.accept(words / kind.width);
    }
    endLeaf(tableEnd, true);
    directory[table + IndexLayout.COUNT] = records.count();
    Tallies byEdge = tree.end(directory, table);
    for (int i = 0; i < byEdge.size && kind != DrawableKind.LOOSE; i++) {
      int edge = byEdge.slots[i];
      totals.addLengths(edges.category(edge), byEdge.words, edge * Tallies.WORDS);
      totals.addTimes(edges.category(edge), byEdge.words, edge * Tallies.WORDS);
    }
  }

  /** Tallies the records, and gives them their final numbers and depths. */
  private void addLeaf(long[] buffer, int from, int to) {
    if (kind == DrawableKind.STATES) {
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
    int width = DrawableKind.STATES.width;
    for (int at = from; at < to; at += width) {
      long next = buffer[at + width < to ? at + width : at];
      long word = buffer[at + 2];
      int category = numbering.categoryOf[IndexLayout.category(word)];
      int depth =
          Math.min(IndexLayout.MAX_DETAIL, sweep.begin(category, buffer[at], buffer[at + 1], next));
      depths = Math.max(depths, depth + 1);
      buffer[at + 2] = IndexLayout.word(category, depth, IndexLayout.value(word));
    }
    if (depths > directory[entry + IndexLayout.DEPTHS]) {
      directory[entry + IndexLayout.DEPTHS] = depths;
    }
  }

  private void addOthers(long[] buffer, int from, int to) {
    for (int at = from; at < to; at += kind.width) {
      long word = buffer[at + 2];
      int category = numbering.categoryOf[IndexLayout.category(word)];
      addOther(buffer, at, category);
      buffer[at + 2] =
          IndexLayout.word(category, IndexLayout.detail(word), IndexLayout.value(word));
    }
  }

  private void addOther(long[] buffer, int at, int category) {
    tree.leaf().addLength(edges.of(category, IndexLayout.NO_CATEGORY), buffer[at + 1] - buffer[at]);
    if (kind == DrawableKind.ARROWS) {
      int target = numbering.timelineOf[(int) buffer[at + 3]];
      buffer[at + 3] = IndexLayout.pair((int) (buffer[at + 3] >> 32), target);
      ReceiverMask.add(directory, entry + IndexLayout.TARGETS, target, numbering.timelines.size());
    }
  }

  private void endLeaf(long sliceEnd, boolean last) throws IOException {
    if (kind == DrawableKind.STATES) {
      sweep.cut(
          sliceEnd,
          last || ++leaves * IndexLayout.LEAF % IndexLayout.span(IndexLayout.EXACT_LEVEL) == 0);
    }
    tree.endLeaf(leafStart, leafEnd, leafLongest, last);
  }
}
