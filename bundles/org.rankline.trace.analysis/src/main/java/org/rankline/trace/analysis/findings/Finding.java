package org.rankline.trace.analysis.findings;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.waits.Place;

/**
 * One reason why the run was slow.
 *
 * @param kind a pattern's word, or one of the constants here
 * @param text what happens, in a sentence or two, without the last full stop
 * @param advice what usually helps
 * @param cost the nanoseconds lost, summed over ranks; 0 for a finding that has no cost
 * @param share that as a part of all ranks' time in the span
 * @param atMost whether the cost is only an upper bound
 * @param place its worst instance; null if it has none
 * @param processes the ranks that it blames, ascending
 * @param waits the waits that follow from it, the longest first
 * @param chain how its worst instance spread; without steps if nobody waits for it
 * @param code the line to open: that to blame, or else a call next to it; null if there is none
 */
public record Finding(
    String kind,
    String text,
    String advice,
    long cost,
    double share,
    boolean atMost,
    Place place,
    List<Integer> processes,
    List<Consequence> waits,
    Chain chain,
    @Nullable CodePlace code) {
  public static final String UNFINISHED = "unfinished";
  public static final String IMBALANCE = "imbalance";
  public static final String THREAD_IMBALANCE = "thread-imbalance";
  public static final String MPI_TIME = "mpi-time";
  public static final String NO_PROGRESS = "no-progress";
  public static final String TRACER = "tracer";
  public static final String STARVATION = "starvation";

  /**
   * The waits of one pattern in one call, as far as they follow from a finding.
   *
   * @param text such as "Ranks 2-3 wait 1.2 s in MPI_Sendrecv"
   * @param processes the ranks that wait, ascending
   * @param place the longest of these waits
   * @param chain from the excess work to that wait
   * @param site the line at which most of it is; null if the trace has none
   */
  public record Consequence(
      WaitPattern pattern,
      String call,
      String text,
      long nanos,
      List<Integer> processes,
      Place place,
      Chain chain,
      @Nullable CodePlace site) {}

  /** A finding from which no waits follow. */
  public Finding(
      String kind,
      String text,
      String advice,
      long cost,
      double share,
      boolean atMost,
      Place place) {
    this(kind, text, advice, cost, share, atMost, place, List.of(), List.of(), Chain.NONE, null);
  }
}
