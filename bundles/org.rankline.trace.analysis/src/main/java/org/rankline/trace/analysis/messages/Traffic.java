package org.rankline.trace.analysis.messages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/**
 * The point-to-point messages that were sent in a scope: who sent to whom, and in what sizes. The
 * cells are never on the heap together. Immutable; each query given to it must be of its trace.
 */
public final class Traffic {
  private static final String FILE = "traffic-1";
  private static final String UNTIMED_FILE = "traffic-untimed-1";
  private static final String PHASE = "Counting messages";

  /** A row with fewer messages to a cell is read from the index as quickly as from a copy. */
  private static final int WORTH_KEEPING = 4;

  /** The file ends with the size classes, the unmatched sends and the number of cells. */
  private static final int TAIL = SizeClass.COUNT * Sum.WORDS + 2;

  private final MessageScope scope;
  private final boolean shifted;
  private final boolean paused;
  private final int[] ranks;
  private final MappedLongs kept;
  private final Flow total;
  private final List<SizeClass> sizes;
  private final boolean hasSizes;
  private final long unmatched;
  private final long pairs;

  /** The messages from one world rank to another. */
  public record Cell(int sender, int receiver, Flow flow) {}

  /** Takes cells, by sender and then by receiver. */
  public interface Visitor<E extends Exception> {
    void visit(Cell cell) throws E;
  }

  private Traffic(
      Query query,
      MessageScope scope,
      boolean shifted,
      int[] ranks,
      MappedLongs kept,
      IntFunction<Flow> sizeClass,
      long unmatched,
      long pairs) {
    this.scope = scope;
    this.shifted = shifted;
    paused = isPaused(query, ranks, scope.range());
    this.ranks = ranks;
    this.kept = kept;
    this.unmatched = unmatched;
    this.pairs = pairs;
    Sum all = new Sum();
    List<SizeClass> classes = new ArrayList<>();
    for (int i = 0; i < SizeClass.COUNT; i++) {
      Flow flow = sizeClass.apply(i);
      if (flow.count() > 0) {
        all.add(flow);
        classes.add(SizeClass.at(i, flow));
      }
    }
    total = all.flow();
    hasSizes = query.overview().hasMessageSizes();
    sizes = hasSizes ? List.copyOf(classes) : List.of();
  }

  private static boolean isPaused(Query query, int[] ranks, TimeRange range) {
    return Arrays.stream(ranks)
        .anyMatch(
            rank ->
                query.gaps(rank).stream()
                    .anyMatch(gap -> gap.from() < range.to() && gap.to() > range.from()));
  }

  /**
   * Counts the messages whose send lies in the range. The whole trace, as for {@link
   * TimeRange#ALL}, is counted once and kept with its index.
   *
   * @param shifted whether a repair has moved the trace's times, so that no message is timed
   * @throws IOException if there is no room to keep it
   * @throws java.util.concurrent.CancellationException if the progress says so
   */
  public static Traffic of(Query query, MessageScope scope, boolean shifted, Progress progress)
      throws IOException {
    TimeRange extent = query.overview().extent();
    TimeRange range = scope.range();
    int[] ranks = Sends.ranks(query, scope, progress);
    if (scope.communicator().isAll()
        && range.from() <= extent.from()
        && range.to() >= extent.to()) {
      MappedLongs words =
          query.derived(
              shifted ? UNTIMED_FILE : FILE,
              sink ->
                  keep(
                      new Sends(query, ranks, MessageScope.WHOLE, !shifted, progress),
                      ranks,
                      progress,
                      sink));
      long tail = words.length() - TAIL;
      return new Traffic(
          query,
          scope,
          shifted,
          ranks,
          words,
          index -> Sum.read(words, tail + index * Sum.WORDS),
          words.get(words.length() - 2),
          words.get(words.length() - 1));
    }
    Sends sends = new Sends(query, ranks, scope, !shifted, progress);
    long pairs = 0;
    for (int sender = 0; sender < ranks.length; sender++) {
      progress.report(PHASE, (double) sender / ranks.length);
      sends.read(sender);
      pairs += sends.cells();
    }
    return new Traffic(
        query, scope, shifted, ranks, null, sends::sizeClass, sends.unmatched(), pairs);
  }

  /**
   * Writes the rows that are worth keeping, each as its number of cells and then each cell's
   * receiver and flow; for each rank, where its row is, or -1; and the tail.
   */
  private static void keep(Sends sends, int[] ranks, Progress progress, MappedLongs.Sink sink)
      throws IOException {
    long[] places = new long[ranks.length];
    long written = 0;
    long pairs = 0;
    for (int sender = 0; sender < ranks.length; sender++) {
      progress.report(PHASE, (double) sender / ranks.length);
      long messages = sends.read(sender);
      long cells = sends.cells();
      pairs += cells;
      places[sender] = messages < WORTH_KEEPING * cells ? -1 : written;
      if (places[sender] >= 0) {
        sink.add(cells);
        for (int to = sends.nextReceiver(0); to >= 0; to = sends.nextReceiver(to + 1)) {
          sink.add(ranks[to]);
          Sum.write(sends.cell(to), sink);
        }
        written += 1 + cells * (1 + Sum.WORDS);
      }
    }
    for (long place : places) {
      sink.add(place);
    }
    for (int i = 0; i < SizeClass.COUNT; i++) {
      Sum.write(sends.sizeClass(i), sink);
    }
    sink.add(sends.unmatched());
    sink.add(pairs);
  }

  /** Visits every cell that has a message. */
  public <E extends Exception> void cells(Query query, Progress progress, Visitor<E> visitor)
      throws E {
    cells(query, 0, ranks.length, Long.MAX_VALUE, progress, visitor);
  }

  /**
   * The same for the senders from one index up to, and without, another. It begins no row once it
   * has visited so many cells, and returns the index at which it stopped.
   */
  <E extends Exception> int cells(
      Query query, int from, int to, long most, Progress progress, Visitor<E> visitor) throws E {
    Sends sends = new Sends(query, ranks, scope, !shifted, progress);
    int sender = from;
    for (long visited = 0; sender < to && visited < most; sender++) {
      progress.checkCancelled();
      progress.report("Reading the matrix", (double) (sender - from) / (to - from));
      long at = kept == null ? -1 : kept.get(kept.length() - TAIL - ranks.length + sender);
      if (at < 0) {
        sends.read(sender);
        visited += sends.cells();
        for (int i = sends.nextReceiver(0); i >= 0; i = sends.nextReceiver(i + 1)) {
          visitor.visit(new Cell(ranks[sender], ranks[i], sends.cell(i)));
        }
      } else {
        visited += kept.get(at);
        for (long left = kept.get(at++); left > 0; left--, at += 1 + Sum.WORDS) {
          visitor.visit(new Cell(ranks[sender], (int) kept.get(at), Sum.read(kept, at + 1)));
        }
      }
    }
    return sender;
  }

  public MessageScope scope() {
    return scope;
  }

  /** If not, the clocks were repaired, and no message has a duration or a rate. */
  public boolean hasDurations() {
    return !shifted;
  }

  /** How many rows, and columns, the matrix has. */
  public int rankCount() {
    return ranks.length;
  }

  /** The world rank of a row or column. */
  public int rank(int index) {
    return ranks[index];
  }

  /** All messages, even an unmatched send to an unknown rank, which is in no cell. */
  public Flow total() {
    return total;
  }

  /** How many cells have a message. */
  public long pairs() {
    return pairs;
  }

  /** If not, every number of bytes and every rate is unknown, and must not be shown as 0. */
  public boolean hasSizes() {
    return hasSizes;
  }

  /** The classes that have a message, from small to large; none if the trace has no sizes. */
  public List<SizeClass> sizes() {
    return sizes;
  }

  /** What the figures leave out, in sentences for the user. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!hasSizes && total.count() > 0) {
      notes.add("Bytes and rates were not computed: the file gives its messages no sizes.");
    }
    if (paused) {
      notes.add("Nothing is counted while the recording was paused, or after it stopped.");
    }
    if (shifted) {
      if (total.count() > 0) {
        notes.add(
            "Durations and rates of messages were not computed: repaired clocks keep the order of sends and receives, but not the time between them.");
      }
      if (unmatched > 0) {
        notes.add(Phrases.counted(unmatched, "message has", "messages have") + " no receive.");
      }
      return notes;
    }
    if (unmatched > 0) {
      notes.add(untimed(unmatched, "no receive"));
    }
    long early = total.count() - total.timed() - unmatched;
    if (early > 0) {
      notes.add(untimed(early, "a duration of 0 or less"));
    }
    return notes;
  }

  private static String untimed(long count, String lack) {
    return String.format(
        Locale.ROOT,
        count == 1
            ? "%,d message has %s, and is left out of durations and rates."
            : "%,d messages have %s, and are left out of durations and rates.",
        count,
        lack);
  }
}
