package org.rankline.trace.analysis.calltree;

import java.util.Arrays;

/** A time and a count for each of some small numbers. Clearing costs only what was used. */
final class SparseSums {
  private long[] nanos = new long[16];
  private long[] counts = new long[16];
  private boolean[] used = new boolean[16];
  private int[] keys = new int[16];
  private int size;

  void add(int key, long time, long count) {
    if (key >= used.length) {
      int room = key + key / 2;
      nanos = Arrays.copyOf(nanos, room);
      counts = Arrays.copyOf(counts, room);
      used = Arrays.copyOf(used, room);
      keys = Arrays.copyOf(keys, room);
    }
    if (!used[key]) {
      used[key] = true;
      nanos[key] = 0;
      counts[key] = 0;
      keys[size++] = key;
    }
    nanos[key] += time;
    counts[key] += count;
  }

  int size() {
    return size;
  }

  /** Keys are in the order in which they were first added. */
  int key(int index) {
    return keys[index];
  }

  boolean has(int key) {
    return key < used.length && used[key];
  }

  long nanos(int key) {
    return has(key) ? nanos[key] : 0;
  }

  long totalNanos() {
    long sum = 0;
    for (int i = 0; i < size; i++) {
      sum += nanos[keys[i]];
    }
    return sum;
  }

  long count(int key) {
    return has(key) ? counts[key] : 0;
  }

  void clear() {
    for (int i = 0; i < size; i++) {
      used[keys[i]] = false;
    }
    size = 0;
  }
}
