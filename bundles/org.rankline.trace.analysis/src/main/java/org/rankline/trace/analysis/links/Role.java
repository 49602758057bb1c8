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
  FINALIZE,
  SEND,
  RECEIVE,
  EXCHANGE,
  BEGIN_SEND,
  BEGIN_RECEIVE,
  START,
  WAIT_ONE,
  WAIT_MANY,
  TEST,
  BARRIER,
  ALL_TO_ALL,
  BROADCAST,
  REDUCE;

  public boolean isMpi() {
    return this != USER && this != TRACER;
  }

  boolean isCollective() {
    return compareTo(BARRIER) >= 0;
  }

  boolean isPointToPoint() {
    return compareTo(SEND) >= 0 && compareTo(TEST) <= 0;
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
