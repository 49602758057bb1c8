package org.rankline.trace.service.search;

import java.util.Comparator;

/** Where a drawable stands in the order of the whole trace. Only the service reads its parts. */
public record SearchPosition(long start, int timeline, int table, long number)
    implements Comparable<SearchPosition> {
  private static final Comparator<SearchPosition> ORDER =
      Comparator.comparingLong(SearchPosition::start)
          .thenComparingInt(SearchPosition::timeline)
          .thenComparingInt(SearchPosition::table)
          .thenComparingLong(SearchPosition::number);

  /** The position before all drawables that start at this time. */
  public static SearchPosition before(long time) {
    return new SearchPosition(time, -1, 0, 0);
  }

  @Override
  public int compareTo(SearchPosition other) {
    return ORDER.compare(this, other);
  }
}
