package org.rankline.trace.analysis.findings;

import org.rankline.trace.analysis.waits.Place;

/**
 * One reason why the run was slow.
 *
 * @param kind a pattern's word, or one of the constants here
 * @param text what happens, in a sentence; a percentage in it is of the ranks that it names
 * @param advice what usually helps
 * @param cost the nanoseconds lost, summed over ranks; 0 for a finding that has no cost
 * @param share that as a part of all ranks' time in the run
 * @param atMost whether the cost is only an upper bound
 * @param place its worst instance; null if it has none
 */
public record Finding(
    String kind, String text, String advice, long cost, double share, boolean atMost, Place place) {
  public static final String UNFINISHED = "unfinished";
  public static final String IMBALANCE = "imbalance";
  public static final String MPI_TIME = "mpi-time";
  public static final String TRACER = "tracer";
}
