package org.rankline.trace.formats.clog2;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.read.TraceSink;

/** Translates world ranks to the sink's timelines. */
final class Processes {
  private static final int USUAL_RANKS = 1 << 16;

  private final TraceSink sink;
  private final NumberMap timelines = new NumberMap();

  private final SortedMap<Integer, List<Integer>> timelinesOfRanks = new TreeMap<>();

  /** A short cut to the timeline of each rank's thread 0, plus one. */
  private final int[] mainThreads = new int[USUAL_RANKS];

  Processes(TraceSink sink) {
    this.sink = sink;
  }

  int timeline(int worldRank, int thread) {
    if (thread != 0 || worldRank >= USUAL_RANKS) {
      return lookUp(worldRank, thread);
    }
    if (mainThreads[worldRank] == 0) {
      mainThreads[worldRank] = lookUp(worldRank, 0) + 1;
    }
    return mainThreads[worldRank] - 1;
  }

  /** The timelines met so far, by world rank. */
  SortedMap<Integer, List<Integer>> timelinesOfRanks() {
    return timelinesOfRanks;
  }

  private int lookUp(int worldRank, int thread) {
    long key = Keys.of(thread, worldRank);
    int timeline = timelines.get(key);
    if (timeline == NumberMap.ABSENT) {
      timeline = sink.timeline(worldRank, thread);
      timelines.putIfAbsent(key, timeline);
      timelinesOfRanks.computeIfAbsent(worldRank, rank -> new ArrayList<>(1)).add(timeline);
    }
    return timeline;
  }
}
