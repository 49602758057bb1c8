package org.rankline.trace.formats.common;

import java.util.Arrays;
import org.rankline.trace.model.Limits;

/**
 * Halves that wait for their other half: a hash table from keys of three longs to lists. Its memory
 * follows the number that wait at once, since a list that empties gives up its key.
 *
 * <p>A half is a position in the array, and 0 is none. The first half of a list stands for the list
 * in its bucket's chain.
 */
final class Halves {
  static final int NONE = 0;

  private static final int FIRST_CAPACITY = 256;

  /** Sparse while that is cheap: a collision costs a mispredicted branch. */
  private static final int LEAST_BUCKETS = 1 << 15;

  // The words of a half, side by side: with many ranks, each array would cost a cache miss.
  private static final int A = 0;
  private static final int B = 1;
  private static final int C = 2;
  private static final int TIME = 3;
  private static final int VALUE = 4;
  private static final int TIMELINE = 5;

  /** The next half of the same list, or the next free position. */
  private static final int NEXT = 6;

  /** Of a list's first half: the list's last half, and the next list in the bucket. */
  private static final int LINKS = 7;

  private static final int WORDS = 8;

  private long[] words = new long[FIRST_CAPACITY * WORDS];
  private int[] buckets = new int[LEAST_BUCKETS];
  private int used = 1;
  private int free = NONE;

  /** Puts a half at the front of its key's list, or at the back. */
  void add(long a, long b, long c, boolean front, int timeline, long time, long value) {
    int half = allocate();
    words[half * WORDS + A] = a;
    words[half * WORDS + B] = b;
    words[half * WORDS + C] = c;
    words[half * WORDS + TIME] = time;
    words[half * WORDS + VALUE] = value;
    words[half * WORDS + TIMELINE] = timeline;
    words[half * WORDS + NEXT] = NONE;
    int bucket = bucket(a, b, c);
    int first = unlink(bucket, a, b, c);
    if (first == NONE) {
      link(bucket, half, half);
    } else if (front) {
      words[half * WORDS + NEXT] = first;
      link(bucket, half, last(first));
    } else {
      words[last(first) * WORDS + NEXT] = half;
      link(bucket, first, half);
    }
  }

  /** Removes the first half of the key's list, if any. It can be read until the next is added. */
  int take(long a, long b, long c) {
    int bucket = bucket(a, b, c);
    int half = unlink(bucket, a, b, c);
    if (half != NONE) {
      if (next(half) != NONE) {
        link(bucket, next(half), last(half));
      }
      words[half * WORDS + NEXT] = free;
      free = half;
    }
    return half;
  }

  /** All that still wait. */
  int[] remaining() {
    int[] halves = new int[used];
    int count = 0;
    for (int head : buckets) {
      for (int first = head; first != NONE; first = chain(first)) {
        for (int half = first; half != NONE; half = next(half)) {
          halves[count++] = half;
        }
      }
    }
    return Arrays.copyOf(halves, count);
  }

  long keyA(int half) {
    return words[half * WORDS + A];
  }

  long keyB(int half) {
    return words[half * WORDS + B];
  }

  long keyC(int half) {
    return words[half * WORDS + C];
  }

  long time(int half) {
    return words[half * WORDS + TIME];
  }

  long value(int half) {
    return words[half * WORDS + VALUE];
  }

  int timeline(int half) {
    return (int) words[half * WORDS + TIMELINE];
  }

  private int next(int half) {
    return (int) words[half * WORDS + NEXT];
  }

  private int last(int first) {
    return Keys.high(words[first * WORDS + LINKS]);
  }

  private int chain(int first) {
    return Keys.low(words[first * WORDS + LINKS]);
  }

  /**
   * Ignores the high half of {@code c}, so that a send waits where it has just sought its receive.
   */
  private int bucket(long a, long b, long c) {
    long hash = Keys.mix(a * 0xC2B2AE3D27D4EB4FL + b * 0x165667B19E3779F9L + Keys.low(c));
    return (int) (hash >>> Long.numberOfLeadingZeros(buckets.length - 1));
  }

  /** Takes the key's list out of the bucket, and returns its first half. */
  private int unlink(int bucket, long a, long b, long c) {
    int before = NONE;
    for (int half = buckets[bucket]; half != NONE; half = chain(half)) {
      if (keyA(half) == a && keyB(half) == b && keyC(half) == c) {
        if (before == NONE) {
          buckets[bucket] = chain(half);
        } else {
          words[before * WORDS + LINKS] = Keys.of(last(before), chain(half));
        }
        return half;
      }
      before = half;
    }
    return NONE;
  }

  private void link(int bucket, int first, int lastHalf) {
    words[first * WORDS + LINKS] = Keys.of(lastHalf, buckets[bucket]);
    buckets[bucket] = first;
  }

  private int allocate() {
    int half = free;
    if (half != NONE) {
      free = next(half);
      return half;
    }
    if (used * WORDS == words.length) {
      grow();
    }
    return used++;
  }

  private void grow() {
    if (used > Limits.PENDING) {
      throw new Limits.Exceeded(Limits.PENDING, "unfinished states and unmatched messages at once");
    }
    int capacity = Math.min(2 * used, Limits.PENDING + 1);
    words = Arrays.copyOf(words, capacity * WORDS);
    int[] old = buckets;
    buckets = new int[Math.max(LEAST_BUCKETS, 4 * Integer.highestOneBit(capacity))];
    for (int head : old) {
      int first = head;
      while (first != NONE) {
        int following = chain(first);
        link(bucket(keyA(first), keyB(first), keyC(first)), first, last(first));
        first = following;
      }
    }
  }
}
