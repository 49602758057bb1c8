package org.rankline.trace.analysis.messages;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The messages that were sent in a scope, without the cells of their matrix.
 *
 * @param ranks the world rank of each row and column, in order
 * @param total all messages, even an unmatched send to an unknown rank, which is in no cell
 * @param pairs how many cells have a message
 * @param hasSizes if not, bytes and rates are unknown, and must not be shown as 0
 * @param hasDurations if not, the clocks were repaired, and no message is timed
 * @param sizes the classes that have a message, from small to large
 * @param notes what the figures leave out, in sentences for the user
 */
public record TrafficSummary(
    MessageScope scope,
    int[] ranks,
    Flow total,
    long pairs,
    boolean hasSizes,
    boolean hasDurations,
    List<SizeClass> sizes,
    List<String> notes) {
  /** The summary of what was counted. */
  public static TrafficSummary of(Traffic traffic) {
    return new TrafficSummary(
        traffic.scope(),
        IntStream.range(0, traffic.rankCount()).map(traffic::rank).toArray(),
        traffic.total(),
        traffic.pairs(),
        traffic.hasSizes(),
        traffic.hasDurations(),
        traffic.sizes(),
        traffic.notes());
  }

  /** How many rows, and columns, the matrix has. */
  public int rankCount() {
    return ranks.length;
  }

  /** The world rank of a row or column. */
  public int rank(int index) {
    return ranks[index];
  }

  /** The first row or column whose world rank is at least this one. */
  public int indexOf(int rank) {
    if (rank >= 0 && rank < ranks.length && ranks[rank] == rank) {
      return rank;
    }
    int found = Arrays.binarySearch(ranks, rank);
    return found < 0 ? -found - 1 : found;
  }
}
