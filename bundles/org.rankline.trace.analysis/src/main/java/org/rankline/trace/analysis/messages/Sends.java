package org.rankline.trace.analysis.messages;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/** Reads the matrix from the index a row at a time, so that memory follows the number of ranks. */
final class Sends {
  private static final int CHECK_EVERY = 1 << 16;

  private final Query query;
  private final TimeRange range;
  private final Progress progress;
  private final int[] ranks;
  private final int[] rankOfTimeline;
  private final int[] firstTimeline;
  private final Sum[] row;
  private final BitSet used = new BitSet();
  private final Sum[] sizes = new Sum[SizeClass.COUNT];
  private long messages;
  private long unmatched;

  /** A reader of the messages that were sent in the range. */
  Sends(Query query, int[] ranks, TimeRange range, Progress progress) {
    this.query = query;
    this.ranks = ranks;
    this.range = range;
    this.progress = progress;
    List<Timeline> timelines = query.overview().timelines();
    rankOfTimeline =
        timelines.stream().mapToInt(line -> Arrays.binarySearch(ranks, line.process())).toArray();
    firstTimeline = new int[ranks.length + 1];
    for (int rank : rankOfTimeline) {
      firstTimeline[rank + 1]++;
    }
    Arrays.parallelPrefix(firstTimeline, Integer::sum);
    row = new Sum[ranks.length];
    Arrays.setAll(sizes, index -> new Sum());
  }

  /** The world ranks that have a timeline or that an unmatched send names, in order. */
  static int[] ranks(Query query, Progress progress) {
    List<Timeline> timelines = query.overview().timelines();
    BitSet named = new BitSet();
    if (query.overview().oddities().entrySet().stream()
        .anyMatch(kind -> kind.getKey().isSend() && kind.getValue() > 0)) {
      for (int timeline = 0; timeline < timelines.size(); timeline++) {
        progress.checkCancelled();
        for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL);
            half.next(); ) {
          if (half.oddity().isSend() && half.peer() >= 0 && half.peer() < Limits.TIMELINES) {
            named.set(half.peer());
          }
        }
      }
    }
    return IntStream.concat(timelines.stream().mapToInt(Timeline::process), named.stream())
        .sorted()
        .distinct()
        .toArray();
  }

  /** Reads the row of the rank at this index, in place of the last one; returns its messages. */
  long read(int sender) {
    used.stream().forEach(receiver -> row[receiver] = null);
    used.clear();
    long before = messages;
    // A backward arrow ends where it was sent, and so would not meet a range that begins there.
    TimeRange wider =
        new TimeRange(Math.max(range.from(), -Limits.TIME) - 1, Math.max(range.to(), -Limits.TIME));
    progress.checkCancelled();
    for (int timeline = firstTimeline[sender]; timeline < firstTimeline[sender + 1]; timeline++) {
      for (Cursor arrow = query.cursor(timeline, DrawableKind.ARROWS, wider); arrow.next(); ) {
        long sent = arrow.sent();
        if (sent >= range.from() && sent < range.to()) {
          add(rankOfTimeline[arrow.peer()], arrow.number(), arrow.received() - sent);
        }
      }
      for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, range); half.next(); ) {
        if (half.oddity().isSend() && half.start() >= range.from()) {
          unmatched++;
          add(Arrays.binarySearch(ranks, half.peer()), half.number(), 0);
        }
      }
    }
    return messages - before;
  }

  private void add(int receiver, long bytes, long duration) {
    if (++messages % CHECK_EVERY == 0) {
      progress.checkCancelled();
    }
    sizes[SizeClass.indexOf(bytes)].add(bytes, duration);
    if (receiver >= 0) {
      if (row[receiver] == null) {
        row[receiver] = new Sum();
        used.set(receiver);
      }
      row[receiver].add(bytes, duration);
    }
  }

  /** How many cells the row has. */
  int cells() {
    return used.cardinality();
  }

  /** The index of the row's first receiver from this one on, or -1. */
  int nextReceiver(int from) {
    return used.nextSetBit(from);
  }

  Flow cell(int receiver) {
    return row[receiver].flow();
  }

  /** Of all rows that were read. */
  Flow sizeClass(int index) {
    return sizes[index].flow();
  }

  /** Of all rows that were read. */
  long unmatched() {
    return unmatched;
  }
}
