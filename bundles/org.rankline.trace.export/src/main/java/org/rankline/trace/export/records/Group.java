package org.rankline.trace.export.records;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Processes, in the order of their ranks. Equal groups of one trace are one object. */
public final class Group {
  private final int[] members;

  /** Each member above its rank, ascending. */
  private final long[] sorted;

  Group(int[] members) {
    this.members = members;
    sorted =
        IntStream.range(0, members.length)
            .mapToLong(rank -> (long) members[rank] << Integer.SIZE | rank)
            .sorted()
            .toArray();
  }

  public int size() {
    return members.length;
  }

  public int process(int rank) {
    return members[rank];
  }

  /** Negative if the process is no member. */
  public int rank(int process) {
    if (process >= 0 && process < members.length && members[process] == process) {
      return process;
    }
    int at = Arrays.binarySearch(sorted, (long) process << Integer.SIZE);
    at = at < 0 ? -at - 1 : at;
    return at < sorted.length && sorted[at] >> Integer.SIZE == process ? (int) sorted[at] : -1;
  }
}
