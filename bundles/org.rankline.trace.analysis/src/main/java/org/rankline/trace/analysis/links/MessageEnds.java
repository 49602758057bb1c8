package org.rankline.trace.analysis.links;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/** The sending ends of all messages, or the receiving ends, by timeline and time. */
public final class MessageEnds extends TimelineRows {
  /** A good number of words to give {@link #addAll}. */
  static final int BATCH = 256;

  private static final int TIME = 0;
  private static final int MESSAGE = 1;
  private static final int WIDTH = 2;
  private static final int CHECK_EVERY = WIDTH << 14;

  /** So many words are sorted on the heap at a time. */
  private static final int BLOCK = WIDTH << 16;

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
          sorted.add(bucket, timeOf.applyAsLong(number), number);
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

  void add(int timeline, long time, long message) {
    long row = append(timeline);
    set(row, TIME, time);
    set(row, MESSAGE, message);
  }

  /** Adds the ends in so many words, each a time and then a message. */
  void addAll(int timeline, long[] ends, int length) {
    words.write(append(timeline, length / WIDTH) * WIDTH, ends, length);
  }

  /** Sorts every timeline's ends. They come in a few long runs, one from each sender. */
  void sort(Query query, Progress progress) throws IOException {
    long most = IntStream.range(0, buckets()).mapToLong(i -> end(i) - first(i)).max().orElse(0);
    AtomicInteger next = new AtomicInteger();
    Parallel.tasks(
        Math.min(buckets(), Workers.COUNT),
        worker -> {
          EndSorter sorter = new EndSorter((int) Math.min(BLOCK, most * WIDTH));
          try (ScratchLongs spare = query.scratch(most * WIDTH)) {
            for (int i = next.getAndIncrement(); i < buckets(); i = next.getAndIncrement()) {
              sort(first(i) * WIDTH, (end(i) - first(i)) * WIDTH, sorter, spare, progress);
            }
          }
        });
  }

  private void sort(
      long from, long length, EndSorter sorter, ScratchLongs spare, Progress progress) {
    boolean sorted = true;
    for (long at = from; at < from + length; at += BLOCK) {
      progress.checkCancelled();
      sorter.sort(words, at, (int) Math.min(BLOCK, from + length - at));
      sorted &= at == from || words.get(at - WIDTH) <= words.get(at);
    }
    while (!sorted) {
      mergeRuns(words, from, from + length, spare, 0, progress);
      mergeRuns(spare, 0, length, words, from, progress);
      sorted = runEnd(words, from, from + length) == from + length;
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
      ScratchLongs source, long from, long to, ScratchLongs target, long into, Progress progress) {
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
        target.set(into + at - from + TIME, source.get(next + TIME));
        target.set(into + at - from + MESSAGE, source.get(next + MESSAGE));
      }
    }
  }
}
