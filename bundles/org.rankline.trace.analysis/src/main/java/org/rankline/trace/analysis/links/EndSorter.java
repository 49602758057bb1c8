package org.rankline.trace.analysis.links;

import org.rankline.trace.index.store.ScratchLongs;

/** Sorts a block of {@link MessageEnds} on the heap, and keeps the order of equal times. */
final class EndSorter {
  private long[] ends;
  private long[] spare;

  /** Where each ascending run begins, and where the last ends. */
  private final int[] runs;

  /** For blocks of up to so many words. */
  EndSorter(int room) {
    ends = new long[room];
    spare = new long[room];
    runs = new int[room / 2 + 2];
  }

  void sort(ScratchLongs words, long from, int length) {
    words.read(from, ends, length);
    int count = findRuns(length);
    if (count == 1) {
      return;
    }
    for (; count > 1; count = (count + 1) / 2) {
      for (int run = 0; run < count; run += 2) {
        int end = runs[Math.min(count, run + 2)];
        merge(ends, runs[run], runs[run + 1], end, spare);
        runs[run / 2 + 1] = end;
      }
      long[] merged = spare;
      spare = ends;
      ends = merged;
    }
    words.write(from, ends, length);
  }

  private int findRuns(int length) {
    int count = 1;
    for (int at = 2; at < length; at += 2) {
      if (ends[at - 2] > ends[at]) {
        runs[count++] = at;
      }
    }
    runs[count] = length;
    return count;
  }

  private static void merge(long[] source, int from, int middle, int to, long[] target) {
    int left = from;
    int right = middle;
    int at = from;
    while (left < middle && right < to) {
      boolean fromLeft = source[left] <= source[right];
      int next = fromLeft ? left : right;
      left += fromLeft ? 2 : 0;
      right += fromLeft ? 0 : 2;
      target[at++] = source[next];
      target[at++] = source[next + 1];
    }
    System.arraycopy(source, left, target, at, middle - left);
    System.arraycopy(source, right, target, at + middle - left, to - right);
  }
}
