package org.rankline.trace.export.records;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/**
 * The ends of the messages that meet a range, by timeline and time. The index has an arrow only at
 * its sender, so they are sorted here, outside the heap.
 */
final class MessageEnds implements Closeable {
  // The words of an end. The first three are its order.
  private static final int TIME = 0;
  private static final int REQUEST = 1;
  private static final int OTHER_TIME = 2;
  private static final int COMMUNICATOR = 3;
  private static final int PEER_AND_TAG = 4;
  private static final int BYTES = 5;
  private static final int WORDS = 6;

  // Beside the communicator.
  private static final int LANE_SHIFT = 40;
  private static final long IN_GAP = 1L << 59;
  private static final long SEND = 1L << 60;
  private static final long ALONE = 1L << 61;
  private static final long TAKEN = 1L << 62;

  private static final int ENDS_PER_CHECK = 1 << 14;

  private final Query query;
  private final TimeRange range;
  private final Progress progress;
  private final List<Timeline> timelines;
  private final Lanes lanes = new Lanes();

  /** Where each timeline's ends begin; after the last timeline's is room for sorting. */
  private final long[] first;

  private final ScratchLongs words;
  private int greatestPeer;
  private long steps;

  MessageEnds(Query query, TimeRange range, Progress progress) throws IOException {
    this.query = query;
    this.range = range;
    this.progress = progress;
    timelines = query.overview().timelines();
    first = new long[timelines.size() + 1];
    count();
    long most = Arrays.stream(first).max().orElse(0);
    Arrays.parallelPrefix(first, Long::sum);
    words = query.scratch(WORDS * (first[timelines.size()] + most / 2 + 1));
    try {
      collect();
      for (int timeline = 0; timeline < timelines.size(); timeline++) {
        sort(first[timeline], first[timeline + 1]);
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The position of a timeline's first end, which is just after the previous timeline's last. */
  long first(int timeline) {
    return first[timeline];
  }

  long time(long position) {
    return words.get(WORDS * position + TIME);
  }

  MessageEnd get(long position) {
    long at = WORDS * position;
    long marked = words.get(at + COMMUNICATOR);
    long peerAndTag = words.get(at + PEER_AND_TAG);
    return new MessageEnd(
        (marked & SEND) != 0,
        (marked & ALONE) != 0,
        (marked & IN_GAP) != 0,
        marked & (1L << LANE_SHIFT) - 1,
        (int) (marked >>> LANE_SHIFT) & 0xFF,
        (int) (peerAndTag >> Integer.SIZE),
        (int) peerAndTag,
        words.get(at + BYTES),
        words.get(at + REQUEST));
  }

  boolean isTaken(long position) {
    return (words.get(WORDS * position + COMMUNICATOR) & TAKEN) != 0;
  }

  void take(long position) {
    long at = WORDS * position + COMMUNICATOR;
    words.set(at, words.get(at) | TAKEN);
  }

  /** The greatest process that an end without a partner names. */
  int greatestPeer() {
    return greatestPeer;
  }

  /** How many messages may be paired otherwise than in the trace. */
  long unordered() {
    return lanes.overflow();
  }

  private void count() {
    for (int timeline = 0; timeline < timelines.size(); timeline++) {
      for (Cursor at = query.cursor(timeline, DrawableKind.ARROWS, range); next(at); ) {
        first[timeline + 1]++;
        first[at.peer() + 1]++;
      }
      for (Cursor at = query.cursor(timeline, DrawableKind.LOOSE, range); next(at); ) {
        first[timeline + 1] += isLooseEnd(at) ? 1 : 0;
      }
    }
  }

  private void collect() {
    long[] free = first.clone();
    boolean ordered = query.overview().has(Capability.POSTING_ORDER);
    for (int timeline = 0; timeline < timelines.size(); timeline++) {
      int sender = timelines.get(timeline).process();
      if (timeline > 0 && timelines.get(timeline - 1).process() != sender) {
        lanes.nextSender();
      }
      for (Cursor at = query.cursor(timeline, DrawableKind.ARROWS, range); next(at); ) {
        int receiver = timelines.get(at.peer()).process();
        long sendRequest = at.sendRequest();
        long receiveRequest = at.receiveRequest();
        // Only a request says when a receive was posted, if another thread may post meanwhile.
        boolean inOrder = ordered && (receiveRequest != 0 || !hasOtherThreads(at.peer()));
        long marked =
            at.communicator() | (inOrder ? 0 : (long) lanes.of(at, receiver) << LANE_SHIFT);
        put(free[timeline]++, at.sent(), sendRequest, at.received(), marked | SEND, receiver, at);
        put(free[at.peer()]++, at.received(), receiveRequest, at.sent(), marked, sender, at);
      }
      for (Cursor at = query.cursor(timeline, DrawableKind.LOOSE, range); next(at); ) {
        if (isLooseEnd(at)) {
          boolean send = at.oddity().isSend();
          long marked =
              at.communicator() | ALONE | (send ? SEND : 0) | (at.oddity().isFault() ? 0 : IN_GAP);
          long request = send ? at.sendRequest() : at.receiveRequest();
          put(free[timeline]++, at.start(), request, at.start(), marked, at.peer(), at);
          greatestPeer = Math.max(greatestPeer, at.peer());
        }
      }
    }
  }

  private boolean hasOtherThreads(int timeline) {
    int process = timelines.get(timeline).process();
    return timeline > 0 && timelines.get(timeline - 1).process() == process
        || timeline + 1 < timelines.size() && timelines.get(timeline + 1).process() == process;
  }

  /** A damaged trace may name any peer. */
  private static boolean isLooseEnd(Cursor loose) {
    return loose.oddity().isMessage() && loose.peer() >= 0 && loose.peer() < Limits.TIMELINES;
  }

  private void put(
      long position,
      long time,
      long request,
      long otherTime,
      long marked,
      int peer,
      Cursor message) {
    long at = WORDS * position;
    words.set(at + TIME, time);
    words.set(at + REQUEST, request);
    words.set(at + OTHER_TIME, otherTime);
    words.set(at + COMMUNICATOR, marked);
    words.set(
        at + PEER_AND_TAG, (long) peer << Integer.SIZE | Integer.toUnsignedLong(message.tag()));
    words.set(at + BYTES, message.number());
  }

  /** A stable merge sort that moves only what is out of place, since most ends come in order. */
  private void sort(long from, long to) {
    if (to - from < 2) {
      return;
    }
    long middle = from + to >>> 1;
    sort(from, middle);
    sort(middle, to);
    long free = middle;
    while (free > from && precedes(middle, free - 1)) {
      free--;
    }
    long spare = first[timelines.size()];
    long spareEnd = spare;
    for (long left = free; left < middle; left++) {
      copy(left, spareEnd++);
    }
    long right = middle;
    while (spare < spareEnd) {
      copy(right < to && precedes(right, spare) ? right++ : spare++, free++);
    }
  }

  private boolean precedes(long one, long other) {
    step();
    for (int word = TIME; word <= OTHER_TIME; word++) {
      int order = Long.compare(words.get(WORDS * one + word), words.get(WORDS * other + word));
      if (order != 0) {
        return order < 0;
      }
    }
    return false;
  }

  private void copy(long from, long to) {
    for (int word = 0; word < WORDS; word++) {
      words.set(WORDS * to + word, words.get(WORDS * from + word));
    }
  }

  private boolean next(Cursor cursor) {
    step();
    return cursor.next();
  }

  private void step() {
    if (++steps % ENDS_PER_CHECK == 0) {
      progress.checkCancelled();
    }
  }

  @Override
  public void close() throws IOException {
    words.close();
  }
}
