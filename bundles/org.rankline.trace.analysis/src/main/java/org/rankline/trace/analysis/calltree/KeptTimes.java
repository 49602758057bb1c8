package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The timelines' own times by path, as far as they fit a share of the heap. */
final class KeptTimes {
  /** Entries that take a tenth of the heap. */
  private static final long MOST = Runtime.getRuntime().maxMemory() / 10 / 12;

  private final List<int[]> paths = new ArrayList<>();
  private final List<long[]> times = new ArrayList<>();
  private long entries;

  /** Takes the next timeline's. */
  void add(SparseSums timeline) {
    entries += timeline.size();
    if (entries <= MOST) {
      int[] keys = new int[timeline.size()];
      long[] nanos = new long[keys.length];
      Arrays.setAll(keys, timeline::key);
      Arrays.setAll(nanos, i -> timeline.nanos(keys[i]));
      paths.add(keys);
      times.add(nanos);
    }
  }

  /** Adds those of the timeline at this position; false if they were not kept. */
  boolean addTo(Spreads spreads, int position) {
    if (position >= paths.size()) {
      return false;
    }
    int[] keys = paths.get(position);
    long[] nanos = times.get(position);
    for (int i = 0; i < keys.length; i++) {
      spreads.add(keys[i], nanos[i]);
    }
    return true;
  }
}
