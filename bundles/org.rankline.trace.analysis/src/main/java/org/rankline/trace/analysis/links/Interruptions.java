package org.rankline.trace.analysis.links;

/**
 * What lies within a wait and is not waiting: work between the polls of a loop, and pauses.
 *
 * @param betweenPolls in the parts {@link #WORK}, {@link #UNTOLD} and {@link #IDLE}
 */
public record Interruptions(Stretches betweenPolls, Stretches pauses) {
  public static final int WORK = 0;

  /** The trace does not tell whether the thread worked or idled. */
  public static final int UNTOLD = 1;

  public static final int IDLE = 2;
  static final int PARTS = 3;

  /** A wait is exact, without its untold time, if that is no more than one part in so many. */
  private static final int NEGLIGIBLE = 20;

  /** A wait's end is its last part in so many. */
  private static final int END = 32;

  /** The waiting between two times within a wait. Only a bound includes what cannot be told. */
  public long waiting(int timeline, long from, long to, boolean bound) {
    return Math.max(0, to - from)
        - pauses.sum(timeline, 0, from, to)
        - betweenPolls.sum(timeline, WORK, from, to)
        - (bound ? 0 : betweenPolls.sum(timeline, UNTOLD, from, to));
  }

  /** Whether so much of a wait cannot be told that it is only a bound. */
  public boolean isVague(int timeline, long from, long to) {
    long untold = betweenPolls.sum(timeline, UNTOLD, from, to);
    return untold > 0 && untold > waiting(timeline, from, to, false) / NEGLIGIBLE;
  }

  /** Whether the thread mostly worked at the end of a wait. A run of polls is judged as a whole. */
  public boolean endsInWork(int timeline, long from, long to) {
    long since = Math.max(from, betweenPolls.startBefore(timeline, to - (to - from) / END));
    return betweenPolls.sum(timeline, WORK, since, to) > (to - since) / 2;
  }
}
