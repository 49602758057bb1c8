package org.rankline.trace.index.sort;

import org.rankline.trace.index.store.IndexLayout;

/** Sorts records in an array into table order. Of two with equal times, the later comes first. */
final class RecordSort {
  private static final int MOVES_PER_RECORD = 16;

  private RecordSort() {}

  /**
   * Sorts the records from {@code from} to {@code to}, counted in words. States come as they end,
   * which leaves each only a few places from home, so insertion is tried first.
   */
  static void sort(long[] words, int from, int to, int width) {
    long budget = (long) (to - from) * MOVES_PER_RECORD;
    for (int at = from + width; at < to; at += width) {
      long start = words[at];
      long end = words[at + 1];
      int home = at;
      while (home > from
          && !IndexLayout.before(words[home - width], words[home - width + 1], start, end)) {
        home -= width;
      }
      if (home != at) {
        budget -= at - home;
        if (budget < 0) {
          long[] spare = new long[to - from];
          mergeSort(words, at, to, width, spare);
          merge(words, from, at, to, width, spare);
          return;
        }
        long third = words[at + 2];
        long last = words[at + width - 1];
        System.arraycopy(words, home, words, home + width, at - home);
        words[home] = start;
        words[home + 1] = end;
        words[home + 2] = third;
        words[home + width - 1] = last;
      }
    }
  }

  private static void mergeSort(long[] words, int from, int to, int width, long[] spare) {
    int middle = from + (to - from) / width / 2 * width;
    if (middle > from) {
      mergeSort(words, from, middle, width, spare);
      mergeSort(words, middle, to, width, spare);
      merge(words, from, middle, to, width, spare);
    }
  }

  private static void merge(long[] words, int from, int middle, int to, int width, long[] spare) {
    int length = middle - from;
    System.arraycopy(words, from, spare, 0, length);
    int left = 0;
    int right = middle;
    for (int at = from; left < length; at += width) {
      if (right == to
          || IndexLayout.before(spare[left], spare[left + 1], words[right], words[right + 1])) {
        System.arraycopy(spare, left, words, at, width);
        left += width;
      } else {
        System.arraycopy(words, right, words, at, width);
        right += width;
      }
    }
  }
}
