package org.rankline.trace.analysis.messages;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/** Reads the matrix from the index a row at a time, so that memory follows the number of ranks. */
final class Sends {
  private static final int CHECK_EVERY = 1 << 16;

  private final Query query;
  private final MessageScope scope;
  private final boolean timed;
  private final Progress progress;
  private final int[] ranks;
  private final int[] rankOfTimeline;
  private final int[] firstTimeline;
  private final int[] endTimeline;
  private final Sum[] row;
  private final BitSet used = new BitSet();
  private final Sum[] sizes = new Sum[SizeClass.COUNT];
  private long messages;
  private long unmatched;

  /** Takes the arrow, or the loose half, of a send. */
  interface Visitor {
    void visit(Cursor send, boolean matched);
  }

  /** A reader of the scope's messages, with their durations or without. */
  Sends(Query query, int[] ranks, MessageScope scope, boolean timed, Progress progress) {
    this.query = query;
    this.ranks = ranks;
    this.scope = scope;
    this.timed = timed;
    this.progress = progress;
    List<Timeline> timelines = query.overview().timelines();
    rankOfTimeline =
        timelines.stream().mapToInt(line -> Arrays.binarySearch(ranks, line.process())).toArray();
    firstTimeline = new int[ranks.length];
    endTimeline = new int[ranks.length];
    for (int timeline = 0; timeline < rankOfTimeline.length; timeline++) {
      int rank = rankOfTimeline[timeline];
      if (rank >= 0) {
        firstTimeline[rank] = endTimeline[rank] == 0 ? timeline : firstTimeline[rank];
        endTimeline[rank] = timeline + 1;
      }
    }
    row = new Sum[ranks.length];
    Arrays.setAll(sizes, index -> new Sum());
  }

  /**
   * The world ranks of the scope's matrix, in order: a communicator's members, if all are known.
   */
  static int[] ranks(Query query, MessageScope scope, Progress progress) {
    return Optional.of(scope.communicator())
        .filter(chosen -> !chosen.isAll())
        .flatMap(chosen -> query.communicator(chosen.number()))
        .map(on -> IntStream.concat(Arrays.stream(on.members()), Arrays.stream(on.remote())))
        .map(members -> members.sorted().distinct().toArray())
        .filter(members -> members.length > 0 && members[0] >= 0)
        .orElseGet(() -> allRanks(query, progress));
  }

  /** Those that have a timeline or that an unmatched send names. */
  private static int[] allRanks(Query query, Progress progress) {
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
    for (int timeline = firstTimeline[sender]; timeline < endTimeline[sender]; timeline++) {
      scan(query, timeline, scope, progress, this::add);
    }
    return messages - before;
  }

  /** Visits what one timeline sent in the scope. */
  static void scan(
      Query query, int timeline, MessageScope scope, Progress progress, Visitor visitor) {
    TimeRange range = scope.range();
    // A backward arrow ends where it was sent, and so would not meet a range that begins there.
    TimeRange wider =
        new TimeRange(Math.max(range.from(), -Limits.TIME) - 1, Math.max(range.to(), -Limits.TIME));
    progress.checkCancelled();
    Cursor arrow = query.cursor(timeline, DrawableKind.ARROWS, wider);
    for (long seen = 1; arrow.next(); seen++) {
      if (seen % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      if (scope.holds(arrow.sent()) && isOn(scope.communicator(), arrow)) {
        visitor.visit(arrow, true);
      }
    }
    for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, range); half.next(); ) {
      if (half.oddity().isSend() && scope.holds(half.start()) && isOn(scope.communicator(), half)) {
        visitor.visit(half, false);
      }
    }
  }

  private static boolean isOn(NamedCommunicator communicator, Cursor send) {
    return communicator.isAll() || communicator.number() == send.communicator();
  }

  private void add(Cursor send, boolean matched) {
    messages++;
    unmatched += matched ? 0 : 1;
    int receiver = matched ? rankOfTimeline[send.peer()] : Arrays.binarySearch(ranks, send.peer());
    long bytes = send.number();
    long duration = matched && timed ? send.received() - send.sent() : 0;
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
