package org.rankline.trace.analysis.hangs;

/**
 * What one unfinished operation needs: all of some ranks, or any one. The members of a collective
 * share one, so needs are told apart by identity.
 */
final class Need {
  /** Of an operation whose partners have all done their part. */
  static final Need NOBODY = new Need(RankSet.NONE, false, "", "");

  /** Of one of which the trace does not tell. */
  static final Need UNKNOWN = new Need(RankSet.NONE, false, "", "");

  final RankSet ranks;
  final boolean any;

  /** Such as "tag 5, MPI_COMM_WORLD". */
  final String detail;

  /**
   * A sentence on the likely mistake, such as a tag that nearly fits, without its full stop; or
   * empty.
   */
  final String hint;

  Need(RankSet ranks, boolean any, String detail, String hint) {
    this.ranks = ranks;
    this.any = any;
    this.detail = detail;
    this.hint = hint;
  }

  /** Whether it is for this one rank by name. */
  boolean isFor(int rank) {
    return !any && ranks.size() == 1 && ranks.get(0) == rank;
  }
}
