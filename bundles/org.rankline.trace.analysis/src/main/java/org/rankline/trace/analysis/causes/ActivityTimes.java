package org.rankline.trace.analysis.causes;

/** Nanoseconds by activity, which cost only as much to go through as there are activities used. */
final class ActivityTimes {
  private final long[] nanos;
  private final boolean[] listed;
  private final int[] used;
  private int size;

  ActivityTimes(int activities) {
    nanos = new long[activities];
    listed = new boolean[activities];
    used = new int[activities];
  }

  void add(int activity, long time) {
    if (!listed[activity]) {
      listed[activity] = true;
      used[size++] = activity;
    }
    nanos[activity] += time;
  }

  long of(int activity) {
    return nanos[activity];
  }

  int size() {
    return size;
  }

  int activity(int position) {
    return used[position];
  }

  void clear() {
    while (size > 0) {
      int activity = used[--size];
      nanos[activity] = 0;
      listed[activity] = false;
    }
  }
}
