package org.rankline.trace;

import java.util.Objects;

/**
 * How a process ended.
 *
 * @param code the exit status, the code given to {@code MPI_Abort} or the signal; otherwise 0
 */
public record Ending(Kind kind, int code) {
  public static final Ending UNKNOWN = new Ending(Kind.UNKNOWN, 0);

  /** The ways to end. */
  public enum Kind {
    /** The trace does not say. */
    UNKNOWN,
    /** It returned from {@code MPI_Finalize}. */
    FINISHED,
    /** It has not ended yet. */
    RUNNING,
    /** It exited without {@code MPI_Finalize}. */
    EXITED,
    /** It called {@code MPI_Abort}. */
    ABORTED,
    /** A signal ended it. */
    SIGNALLED,
    /** Its records end before {@code MPI_Finalize}, for no known reason. */
    CUT_SHORT,
    /** It was part of the run, and the trace has nothing of it. */
    NOT_RECORDED
  }

  /** Refuses null. */
  public Ending {
    Objects.requireNonNull(kind, "an ending has no kind");
  }
}
