package org.rankline.trace.analysis.links;

import java.io.IOException;
import java.util.function.IntToLongFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/** The sending ends of all messages, or the receiving ends, by timeline and time. */
public final class MessageEnds extends TimelineRows {
  private static final int TIME = 0;
  private static final int MESSAGE = 1;
  private static final int REQUEST = 2;
  private static final int WIDTH = 3;
  private static final int CHECK_EVERY = WIDTH << 14;

  MessageEnds(Query query, IntToLongFunction room) throws IOException {
    super(query, WIDTH, room);
  }

  private MessageEnds(Query query, long[] room) throws IOException {
    super(query, room.length, WIDTH, bucket -> room[bucket]);
  }

  /**
   * Other things than message ends, by bucket and time, with their numbers in place of messages.
   * Those with a negative bucket are left out.
   */
  static MessageEnds sorted(
      Query query,
      int buckets,
      long count,
      LongToIntFunction bucketOf,
      LongUnaryOperator timeOf,
      Progress progress)
      throws IOException {
    long[] room = new long[buckets];
    LongStream.range(0, count).mapToInt(bucketOf).filter(at -> at >= 0).forEach(at -> room[at]++);
    MessageEnds sorted = new MessageEnds(query, room);
    try {
      for (long number = 0; number < count; number++) {
        int bucket = bucketOf.applyAsInt(number);
        if (bucket >= 0) {
          sorted.add(bucket, timeOf.applyAsLong(number), number, 0);
        }
      }
      sorted.sort(query, progress);
      return sorted;
    } catch (IOException | RuntimeException e) {
      sorted.close();
      throw e;
    }
  }

  /** The bucket's first row after this time, or its end. */
  long firstAfter(int bucket, long time) {
    long low = first(bucket);
    for (long high = end(bucket); low < high; ) {
      long middle = low + high >>> 1;
      if (time(middle) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public long time(long row) {
    return get(row, TIME);
  }

  /** Its row in {@link Messages}. */
  public long message(long row) {
    return get(row, MESSAGE);
  }

  long request(long row) {
    return get(row, REQUEST);
  }

  void add(int timeline, long time, long message, long request) {
    long row = append(timeline);
    set(row, TIME, time);
    set(row, MESSAGE, message);
    set(row, REQUEST, request);
  }

  /** Sorts every timeline's ends. They come in a few long runs, one from each sender. */
  void sort(Query query, Progress progress) throws IOException {
    try (ScratchLongs spare = query.scratch(room() * WIDTH)) {
      Parallel.forEach(
          buckets(),
          timeline -> {
            long from = first(timeline) * WIDTH;
            long to = end(timeline) * WIDTH;
            while (runEnd(words, from, to) < to) {
              mergeRuns(words, spare, from, to, progress);
              mergeRuns(spare, words, from, to, progress);
            }
          });
    }
  }

  private static long runEnd(ScratchLongs source, long from, long to) {
    long at = Math.min(to, from + WIDTH);
    while (at < to && source.get(at - WIDTH) <= source.get(at)) {
      at += WIDTH;
    }
    return at;
  }

  /** Halves the number of runs, and keeps the order of equal times. */
  private static void mergeRuns(
      ScratchLongs source, ScratchLongs target, long from, long to, Progress progress) {
    for (long at = from; at < to; ) {
      long middle = runEnd(source, at, to);
      long end = runEnd(source, middle, to);
      for (long left = at, right = middle; at < end; at += WIDTH) {
        if (at % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        long next;
        if (right == end || left < middle && source.get(left) <= source.get(right)) {
          next = left;
          left += WIDTH;
        } else {
          next = right;
          right += WIDTH;
        }
        for (int i = 0; i < WIDTH; i++) {
          target.set(at + i, source.get(next + i));
        }
      }
    }
  }
}
