package org.rankline.trace.analysis.links;

import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** A trace's processes, numbered from 0 in order, each with its stretch of timelines. */
public final class Ranks {
  private final List<Timeline> timelines;
  private final int[] first;

  /** The processes of a trace. */
  public Ranks(Overview overview) {
    timelines = overview.timelines();
    first =
        IntStream.rangeClosed(0, timelines.size())
            .filter(
                i ->
                    i == 0
                        || i == timelines.size()
                        || timelines.get(i).process() != timelines.get(i - 1).process())
            .toArray();
  }

  public int count() {
    return first.length - 1;
  }

  /** The world rank. */
  public int process(int rank) {
    return timelines.get(first[rank]).process();
  }

  public IntStream timelines(int rank) {
    return IntStream.range(first[rank], first[rank + 1]);
  }
}
