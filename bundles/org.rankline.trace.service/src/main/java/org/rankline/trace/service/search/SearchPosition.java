package org.rankline.trace.service.search;

/** Where a drawable stands in the order of the whole trace. Only the service reads its parts. */
public record SearchPosition(long start, int timeline, int table, long number) {
  /** The position before all drawables that start at this time. */
  public static SearchPosition before(long time) {
    return new SearchPosition(time, -1, 0, 0);
  }
}
