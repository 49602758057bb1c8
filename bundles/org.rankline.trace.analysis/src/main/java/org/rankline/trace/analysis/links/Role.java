package org.rankline.trace.analysis.links;

/** What the states of a category mean to the analysis. */
public enum Role {
  /** A region of the user's own. */
  USER,
  /** The tracer writing its buffer out. */
  TRACER,
  /** Any MPI call with no other role, and MPE's marks inside calls. */
  OTHER,
  INIT,
  SEND,
  RECEIVE,
  EXCHANGE,
  BEGIN_SEND,
  BEGIN_RECEIVE,
  START,
  WAIT_ONE,
  WAIT_MANY,
  TEST,
  /** A poll that leaves its request to a later call, such as {@code MPI_Parrived}. */
  PEEK,
  PROBE,
  POLL_PROBE,
  /** Makes a persistent or partitioned send. */
  PREPARE_SEND,
  /** Gives up a partition of a send. */
  READY,
  /** Waits until buffered sends have left. */
  FLUSH_BUFFER,
  WINDOW_POST,
  WINDOW_START,
  WINDOW_COMPLETE,
  WINDOW_WAIT,
  WINDOW_TEST,
  LOCK,
  UNLOCK,
  FLUSH,
  /** A one-sided transfer. */
  ACCESS,
  /** Begins a non-blocking collective. */
  BEGIN_COLLECTIVE,
  /** Makes a persistent collective. */
  PREPARE_COLLECTIVE,
  BARRIER,
  ALL_TO_ALL,
  BROADCAST,
  REDUCE,
  /** {@code MPI_Alltoallv} and {@code MPI_Alltoallw}. */
  FROM_SOURCES,
  NEIGHBORS,
  SCAN,
  /** Makes, changes or frees a communicator or window, with all its members. */
  CREATE,
  FENCE,
  /** A collective file call. */
  FILE,
  FINALIZE;

  public boolean isMpi() {
    return this != USER && this != TRACER;
  }

  /** Whether it is a blocking call that a whole group makes. */
  boolean isCollective() {
    return compareTo(BARRIER) >= 0;
  }

  /** Whether it is one of the collectives whose data flow can put clocks in order. */
  boolean isRegular() {
    return isCollective() && compareTo(REDUCE) <= 0;
  }

  boolean isRooted() {
    return this == BROADCAST || this == REDUCE;
  }

  boolean isOneSided() {
    return compareTo(WINDOW_POST) >= 0 && compareTo(ACCESS) <= 0;
  }

  boolean polls() {
    return this == TEST || this == PEEK || this == POLL_PROBE || this == WINDOW_TEST;
  }

  boolean probes() {
    return this == PROBE || this == POLL_PROBE;
  }

  boolean sends() {
    return this == SEND || this == EXCHANGE || this == BEGIN_SEND || this == START;
  }

  boolean receives() {
    return this == RECEIVE || this == EXCHANGE || completes();
  }

  boolean completes() {
    return this == WAIT_ONE || this == WAIT_MANY || this == TEST;
  }

  /** Whether one call can hold several sends, or several receives. */
  boolean takesMany() {
    return this == START || this == WAIT_MANY || this == TEST;
  }
}
