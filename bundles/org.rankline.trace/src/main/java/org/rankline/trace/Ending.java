package org.rankline.trace;

import java.util.Objects;
import java.util.OptionalLong;

/**
 * How a process ended.
 *
 * @param code the exit status, the code given to {@code MPI_Abort} or the signal; otherwise 0
 * @param origin of the signal
 * @param time when it ended if {@link #hasEnded}, and otherwise when it was last known to be alive
 */
public record Ending(Kind kind, int code, Origin origin, OptionalLong time) {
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

  /** Who raised a signal. */
  public enum Origin {
    UNKNOWN,
    /** The process itself, as by a fault or {@code abort}. */
    OWN,
    /** Another process, such as the launcher or the scheduler. */
    OUTSIDE,
    /** The process itself, by running out of stack. */
    STACK_OVERFLOW;

    /** Whether it is known to be the process itself. */
    public boolean isOwn() {
      return this == OWN || this == STACK_OVERFLOW;
    }
  }

  /** Refuses null. */
  public Ending {
    Objects.requireNonNull(kind, "an ending has no kind");
    Objects.requireNonNull(origin, "an ending has no origin");
    Objects.requireNonNull(time, "an ending has no time");
  }

  /** An ending of which no more is known. */
  public Ending(Kind kind, int code) {
    this(kind, code, Origin.UNKNOWN, OptionalLong.empty());
  }

  /** This ending, at another time. */
  public Ending at(long other) {
    return new Ending(kind, code, origin, OptionalLong.of(other));
  }

  /** Whether the end itself was recorded. */
  public boolean hasEnded() {
    return switch (kind) {
      case FINISHED, EXITED, ABORTED, SIGNALLED -> true;
      default -> false;
    };
  }
}
