package org.rankline.trace.analysis.causes;

import org.rankline.trace.analysis.waits.Waits;

/**
 * Goes through all waits from the last to end to the first. Of those that end at once, a wait comes
 * before that of its cause, so that it can still be passed on to that.
 */
final class LatestFirst {
  private final Waits waits;

  /** By timeline, the number after its last wait that is still to come. */
  private final long[] ends;

  // A heap of timelines, by when that wait ends.
  private final int[] heap;
  private final long[] times;
  private int size;

  // The timelines whose waits end at once; for each, one more than how many of them wait for it.
  private final int[] tied;
  private final int[] awaiting;
  private final int[] order;
  private int ordered;
  private int given;

  LatestFirst(Waits waits, int timelines) {
    this.waits = waits;
    ends = new long[timelines];
    heap = new int[timelines];
    times = new long[timelines];
    tied = new int[timelines];
    awaiting = new int[timelines];
    order = new int[timelines];
    for (int timeline = 0; timeline < timelines; timeline++) {
      ends[timeline] = waits.end(timeline);
      offer(timeline);
    }
  }

  /** The timeline of the next wait, whose number is then its {@link #end}; -1 after the last. */
  int next() {
    if (given == ordered) {
      if (size == 0) {
        return -1;
      }
      takeTied();
    }
    int timeline = order[given++];
    ends[timeline]--;
    offer(timeline);
    return timeline;
  }

  /** The number after the timeline's last wait that is still to come. */
  long end(int timeline) {
    return ends[timeline];
  }

  private void takeTied() {
    int count = 0;
    for (long time = times[0]; size > 0 && times[0] == time; ) {
      tied[count] = poll();
      awaiting[tied[count++]] = 1;
    }
    for (int i = 0; i < count; i++) {
      int cause = cause(tied[i]);
      awaiting[cause] += awaiting[cause] > 0 ? 1 : 0;
    }
    given = 0;
    ordered = 0;
    for (int i = 0; i < count; i++) {
      for (int timeline = tied[i]; awaiting[timeline] == 1; ) {
        awaiting[timeline] = 0;
        order[ordered++] = timeline;
        timeline = cause(timeline);
        awaiting[timeline] -= awaiting[timeline] > 1 ? 1 : 0;
      }
    }
    // Skewed clocks can make a circle.
    for (int i = 0; ordered < count; i++) {
      if (awaiting[tied[i]] > 0) {
        awaiting[tied[i]] = 0;
        order[ordered++] = tied[i];
      }
    }
  }

  private int cause(int timeline) {
    return waits.cause(ends[timeline] - 1);
  }

  private void offer(int timeline) {
    if (ends[timeline] > waits.first(timeline)) {
      long time = waits.until(ends[timeline] - 1);
      int at = size++;
      for (; at > 0 && times[(at - 1) / 2] < time; at = (at - 1) / 2) {
        move((at - 1) / 2, at);
      }
      heap[at] = timeline;
      times[at] = time;
    }
  }

  private int poll() {
    int top = heap[0];
    size--;
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      child += child + 1 < size && times[child + 1] > times[child] ? 1 : 0;
      if (times[child] <= times[size]) {
        break;
      }
      move(child, at);
      at = child;
    }
    move(size, at);
    return top;
  }

  private void move(int from, int to) {
    heap[to] = heap[from];
    times[to] = times[from];
  }
}
