package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.Ending;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** A trace's processes, numbered from 0 in order, each with its stretch of timelines. */
public final class Ranks {
  private final Overview overview;
  private final List<Timeline> timelines;
  private final int[] first;

  /** The processes of a trace. */
  public Ranks(Overview overview) {
    this.overview = overview;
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

  /** The rank that is this process, or -1. */
  int find(int process) {
    int at = Collections.binarySearch(timelines, new Timeline(process, -1), Timeline.ORDER);
    at = at < 0 ? -at - 1 : at;
    boolean found = at < timelines.size() && timelines.get(at).process() == process;
    return found ? Arrays.binarySearch(first, at) : -1;
  }

  public IntStream timelines(int rank) {
    return IntStream.range(first[rank], first[rank + 1]);
  }

  /** Those of its timelines that do its work: no GPU stream, and none if it was not recorded. */
  public IntStream threads(int rank) {
    boolean recorded = overview.ending(process(rank)).kind() != Ending.Kind.NOT_RECORDED;
    return timelines(rank).filter(timeline -> recorded && overview.isThread(timeline));
  }

  /** The ranks that have such a thread. */
  public IntStream working() {
    return IntStream.range(0, count()).filter(rank -> threads(rank).findAny().isPresent());
  }
}
