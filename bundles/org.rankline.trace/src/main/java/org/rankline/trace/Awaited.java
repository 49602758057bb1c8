package org.rankline.trace;

import java.util.Objects;

/**
 * An operation that an {@link OpenCall} waits for.
 *
 * @param communicator or window, or file; {@link #UNKNOWN} if the trace does not say
 * @param peer the other process, root or target; -1 for any or none, or {@link #UNKNOWN}
 * @param tag -1 for any; of an access, 1 for a shared lock and 2 for an exclusive one
 * @param request 0 for the call's own operation
 */
public record Awaited(Kind kind, long communicator, int peer, int tag, long request) {
  public static final int UNKNOWN = -2;

  /** The kinds of operation. */
  public enum Kind {
    SEND,
    RECEIVE,
    PROBE,
    COLLECTIVE,
    /** To a window or a file. */
    ACCESS,
    /** No operation, but one of the only peers that the call needs, such as a neighbour. */
    PEER
  }

  /** Refuses null. */
  public Awaited {
    Objects.requireNonNull(kind, "an operation has no kind");
  }
}
