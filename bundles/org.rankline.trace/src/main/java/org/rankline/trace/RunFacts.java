package org.rankline.trace;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * What a trace says of its run as a whole. A text that it does not have is empty.
 *
 * @param mpi the MPI library and its version
 * @param complete false while the job still runs
 */
public record RunFacts(String command, String mpi, Optional<Instant> started, boolean complete) {
  /** Of a finished trace that says nothing. */
  public static final RunFacts NONE = new RunFacts("", "", Optional.empty(), true);

  /** Refuses null. */
  public RunFacts {
    Objects.requireNonNull(command, "a run has no command");
    Objects.requireNonNull(mpi, "a run has no MPI");
    Objects.requireNonNull(started, "a run has no start");
  }
}
