package org.rankline.trace.formats.clog2;

import org.rankline.trace.Limits;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.read.TraceSink;

/** Translates ranks in communicators to world ranks, and those to the sink's timelines. */
final class Processes {
  private static final int WORLD = 0;

  private final TraceSink sink;
  private final NumberMap worldRanks = new NumberMap();
  private final NumberMap timelines = new NumberMap();

  Processes(TraceSink sink) {
    this.sink = sink;
  }

  /** Notes a member of a communicator. One that keeps its world rank needs no entry. */
  void announce(int communicator, int rank, int worldRank) {
    if (communicator > WORLD && rank >= 0 && worldRank >= 0 && rank != worldRank) {
      worldRanks.putIfAbsent(Keys.of(communicator, rank), worldRank);
      if (worldRanks.size() > Limits.MEMBERS) {
        throw new Limits.Exceeded(Limits.MEMBERS, "members of communicators");
      }
    }
  }

  int worldRank(int communicator, int rank) {
    if (communicator == WORLD) {
      return rank;
    }
    int known = worldRanks.get(Keys.of(communicator, rank));
    return known == NumberMap.ABSENT ? rank : known;
  }

  int timeline(int worldRank, int thread) {
    long key = Keys.of(thread, worldRank);
    int timeline = timelines.get(key);
    if (timeline == NumberMap.ABSENT) {
      timeline = sink.timeline(worldRank, thread);
      timelines.putIfAbsent(key, timeline);
    }
    return timeline;
  }
}
