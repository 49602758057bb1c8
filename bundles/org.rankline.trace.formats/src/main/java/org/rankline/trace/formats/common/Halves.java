package org.rankline.trace.formats.common;

import java.util.Arrays;
import org.rankline.trace.Limits;

/**
 * Halves that wait for their other half: a hash table from keys of three longs to lists. Its memory
 * follows the number that wait at once, since a list that empties gives up its key.
 *
 * <p>A half is a position in the arrays, and 0 is none. The first half of a list stands for the
 * list in its bucket's chain.
 */
final class Halves {
  static final int NONE = 0;

  private static final int FIRST_CAPACITY = 256;

  /** Sparse while that is cheap: a collision costs a mispredicted branch. */
  private static final int LEAST_BUCKETS = 1 << 15;

  long[] keysA = new long[FIRST_CAPACITY];
  long[] keysB = new long[FIRST_CAPACITY];
  long[] keysC = new long[FIRST_CAPACITY];
  long[] times = new long[FIRST_CAPACITY];
  long[] values = new long[FIRST_CAPACITY];
  int[] timelines = new int[FIRST_CAPACITY];

  /** The next half of the same list, or the next free position. */
  private int[] next = new int[FIRST_CAPACITY];

  // Of a list's first half: the next list in the bucket, and the list's last half.
  private int[] chain = new int[FIRST_CAPACITY];
  private int[] last = new int[FIRST_CAPACITY];

  private int[] buckets = new int[LEAST_BUCKETS];
  private int used = 1;
  private int free = NONE;

  /** Puts a half at the front of its key's list, or at the back. */
  void add(long a, long b, long c, boolean front, int timeline, long time, long value) {
    int half = allocate();
    keysA[half] = a;
    keysB[half] = b;
    keysC[half] = c;
    times[half] = time;
    values[half] = value;
    timelines[half] = timeline;
    next[half] = NONE;
    int bucket = bucket(a, b, c);
    int first = unlink(bucket, a, b, c);
    if (first == NONE) {
      link(bucket, half, half);
    } else if (front) {
      next[half] = first;
      link(bucket, half, last[first]);
    } else {
      next[last[first]] = half;
      link(bucket, first, half);
    }
  }

  /** Removes the first half of the key's list, if any. It can be read until the next is added. */
  int take(long a, long b, long c) {
    int bucket = bucket(a, b, c);
    int half = unlink(bucket, a, b, c);
    if (half != NONE) {
      if (next[half] != NONE) {
        link(bucket, next[half], last[half]);
      }
      next[half] = free;
      free = half;
    }
    return half;
  }

  /** All that still wait. */
  int[] remaining() {
    int[] halves = new int[used];
    int count = 0;
    for (int head : buckets) {
      for (int first = head; first != NONE; first = chain[first]) {
        for (int half = first; half != NONE; half = next[half]) {
          halves[count++] = half;
        }
      }
    }
    return Arrays.copyOf(halves, count);
  }

  private int bucket(long a, long b, long c) {
    long hash = Keys.mix(a * 0xC2B2AE3D27D4EB4FL + b * 0x165667B19E3779F9L + c);
    return (int) (hash >>> Long.numberOfLeadingZeros(buckets.length - 1));
  }

  /** Takes the key's list out of the bucket, and returns its first half. */
  private int unlink(int bucket, long a, long b, long c) {
    int before = NONE;
    for (int half = buckets[bucket]; half != NONE; half = chain[half]) {
      if (keysA[half] == a && keysB[half] == b && keysC[half] == c) {
        if (before == NONE) {
          buckets[bucket] = chain[half];
        } else {
          chain[before] = chain[half];
        }
        return half;
      }
      before = half;
    }
    return NONE;
  }

  private void link(int bucket, int first, int lastHalf) {
    chain[first] = buckets[bucket];
    last[first] = lastHalf;
    buckets[bucket] = first;
  }

  private int allocate() {
    int half = free;
    if (half != NONE) {
      free = next[half];
      return half;
    }
    if (used == next.length) {
      grow();
    }
    return used++;
  }

  private void grow() {
    if (used > Limits.PENDING) {
      throw new Limits.Exceeded(Limits.PENDING, "unfinished states and unmatched messages at once");
    }
    int capacity = Math.min(2 * used, Limits.PENDING + 1);
    keysA = Arrays.copyOf(keysA, capacity);
    keysB = Arrays.copyOf(keysB, capacity);
    keysC = Arrays.copyOf(keysC, capacity);
    times = Arrays.copyOf(times, capacity);
    values = Arrays.copyOf(values, capacity);
    timelines = Arrays.copyOf(timelines, capacity);
    next = Arrays.copyOf(next, capacity);
    chain = Arrays.copyOf(chain, capacity);
    last = Arrays.copyOf(last, capacity);
    int[] old = buckets;
    buckets = new int[Math.max(LEAST_BUCKETS, 4 * Integer.highestOneBit(capacity))];
    for (int head : old) {
      int first = head;
      while (first != NONE) {
        int following = chain[first];
        link(bucket(keysA[first], keysB[first], keysC[first]), first, last[first]);
        first = following;
      }
    }
  }
}
