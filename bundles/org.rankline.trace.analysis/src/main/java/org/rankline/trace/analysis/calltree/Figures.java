package org.rankline.trace.analysis.calltree;

/**
 * What a call path, a function or a line amounts to, in nanoseconds summed over the ranks.
 *
 * @param total with all that it calls; recursion counts once
 * @param own without that
 * @param mpi the part of the total that is in MPI calls, and so is exact
 * @param waiting the part of that in which it waited for another rank
 * @param caused the waiting that began with its work or that of its callees
 * @param totalMargin how far sampling may have missed the total, with 95% confidence
 * @param ownMargin the same for its own time
 * @param samples how many the total rests on
 * @param calls of an MPI call or a region, how many there were
 */
public record Figures(
    long total,
    long own,
    long mpi,
    long waiting,
    long caused,
    long totalMargin,
    long ownMargin,
    long samples,
    long calls) {
  /** How much it matters: the greater of its time and of the waiting that it caused. */
  public long weight() {
    return Math.max(total, caused);
  }
}
