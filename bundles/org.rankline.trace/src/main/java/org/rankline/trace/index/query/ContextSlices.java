package org.rankline.trace.index.query;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.Capability;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/**
 * Adds up the times of contexts in a range from the sums of whole slices, so that the cost grows
 * with the contexts and not with the range. The sums are derived when a long range is first asked
 * for, and kept with the index.
 *
 * <p>A slice is a node in a tree over a timeline's samples or states. Its words are: the first
 * start and the last end; the number of its sums; the addresses of its children; and for each sum
 * the pair of context and category, the nanoseconds and the count.
 */
final class ContextSlices {
  /** As a number of sums: they would save too little, so the children or records are read. */
  static final int NO_SUMS = -1;

  private static final int LEAF = 512;
  private static final int FAN_BITS = 3;
  private static final int HEADER = 3;

  /** A range with no more records than this is read without slices. */
  private static final int FEW = 8 * LEAF;

  /** Timelines share the files where there are more than this. */
  private static final int MOST_FILES = 256;

  private final Query query;
  private final TimeRange range;
  private final ContextTimes sums;

  ContextSlices(Query query, TimeRange range, ContextTimes sums) {
    this.query = query;
    this.range = range;
    this.sums = sums;
  }

  /** The number of records under a full node. */
  static long span(int level) {
    return (long) LEAF << FAN_BITS * level;
  }

  static int height(long records) {
    int level = 0;
    while (span(level) < records) {
      level++;
    }
    return level;
  }

  /** Of a node with so many records. */
  static int children(int level, long records) {
    return level == 0 ? 0 : (int) ((records - 1) / span(level - 1) + 1);
  }

  void add(int timeline) {
    List<ContextRecords> tables = tables(timeline);
    for (int table = 0; table < tables.size(); table++) {
      ContextRecords records = tables.get(table);
      if (records.countIn(range) <= FEW || !addSlices(timeline, tables, table)) {
        records.visit(range, this::addRecord);
      }
    }
  }

  private List<ContextRecords> tables(int timeline) {
    ContextRecords samples = new ContextRecords.OfSamples(query.samples(timeline));
    return query.overview().has(Capability.CALL_SITES)
        ? List.of(samples, new ContextRecords.OfStates(query, timeline))
        : List.of(samples);
  }

  /**
   * Returns false if there is no room for the slices, without which the answer only takes longer.
   */
  private boolean addSlices(int timeline, List<ContextRecords> tables, int table) {
    int timelines = query.overview().timelines().size();
    int perFile = (timelines + MOST_FILES - 1) / MOST_FILES;
    int first = timeline - timeline % perFile;
    int end = Math.min(timelines, first + perFile);
    MappedLongs words;
    try {
      words = query.derived("context-slices-" + first, out -> write(first, end, out));
    } catch (IOException noRoom) {
      return false;
    }
    long root = words.get(words.length() - (long) (end - timeline) * tables.size() + table);
    ContextRecords records = tables.get(table);
    visit(words, records, root, height(records.count()), 0);
    return true;
  }

  private void write(int first, int end, MappedLongs.Sink out) throws IOException {
    List<ContextRecords> all = new ArrayList<>();
    for (int timeline = first; timeline < end; timeline++) {
      all.addAll(tables(timeline));
    }
    new ContextSliceWriter(out).write(all);
  }

  private void visit(MappedLongs words, ContextRecords records, long node, int level, long first) {
    long start = words.get(node);
    long lastEnd = words.get(node + 1);
    if (start >= range.to() || lastEnd < range.from()) {
      return;
    }
    long end = Math.min(records.count(), first + span(level));
    int children = children(level, end - first);
    long count = words.get(node + 2);
    if (count != NO_SUMS && start >= range.from() && lastEnd < range.to()) {
      for (long at = node + HEADER + children; count > 0; count--, at += ContextTimes.WORDS) {
        long key = words.get(at);
        sums.add((int) (key >>> Integer.SIZE), (int) key, words.get(at + 1), words.get(at + 2));
      }
    } else if (level == 0) {
      records.visit(first, end, this::addRecord);
    } else {
      for (int i = 0; i < children; i++) {
        visit(words, records, words.get(node + HEADER + i), level - 1, first + i * span(level - 1));
      }
    }
  }

  private void addRecord(int context, int category, long start, long end) {
    if (range.meets(start, end)) {
      sums.add(context, category, Math.min(end, range.to()) - Math.max(start, range.from()), 1);
    }
  }
}
