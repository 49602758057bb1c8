package org.rankline.trace.analysis.run;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.rankline.trace.model.TimeRange;

/**
 * How the ranks spent a span, and the POP efficiencies that follow from it. An efficiency is empty
 * where it is undefined: without MPI calls, useful time or length.
 *
 * @param hang the span's nanoseconds after the last progress of a run that did not finish
 * @param estimates why the figures are only estimates; none if they are exact
 */
public record Efficiency(
    Span span, List<Rank> ranks, boolean hasMpi, long hang, Set<Estimate> estimates) {
  /** Less than one part in so many of a span changes no figure that is shown. */
  static final int NEGLIGIBLE = 100;

  /**
   * One rank's nanoseconds, which add up to the span's length.
   *
   * @param timeline that of its main thread
   * @param useful in which any of its threads works, outside every MPI call and flush
   * @param waiting in exactly measured waits
   * @param mpi the rest of its MPI calls
   * @param tracer in the tracer's flushes
   * @param offCore ready and without a core, outside waits
   * @param idle outside MPI with nothing to do: between polls that end in no measured wait, in a
   *     hang, or after its end
   */
  public record Rank(
      int process,
      int timeline,
      long useful,
      long waiting,
      long mpi,
      long tracer,
      long offCore,
      long idle) {}

  /** The span's, which includes its pauses. */
  public TimeRange range() {
    return span.range();
  }

  /** Mean useful time over the span's length. */
  public OptionalDouble parallel() {
    return ratio(meanUseful(), span.length());
  }

  /** Mean over greatest useful time. A span that is all but a hang has none. */
  public OptionalDouble loadBalance() {
    return hang > 0 && span.length() - hang < span.length() / NEGLIGIBLE
        ? OptionalDouble.empty()
        : ratio(meanUseful(), mostUseful());
  }

  /** Greatest useful time over the span's length. */
  public OptionalDouble communication() {
    return ratio(mostUseful(), span.length());
  }

  public double meanUseful() {
    return ranks.stream().mapToDouble(Rank::useful).average().orElse(0);
  }

  public long mostUseful() {
    return ranks.stream().mapToLong(Rank::useful).max().orElse(0);
  }

  private OptionalDouble ratio(double part, double whole) {
    return hasMpi && mostUseful() > 0 ? OptionalDouble.of(part / whole) : OptionalDouble.empty();
  }
}
