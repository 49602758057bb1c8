package org.rankline.trace;

import java.util.Objects;

/**
 * An operation that an {@link OpenCall} waits for.
 *
 * @param communicator or window, or file; {@link #UNKNOWN} if the trace does not say
 * @param peer the other process, root or target; -1 for any or none, or {@link #UNKNOWN}
 * @param tag -1 for any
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
    ACCESS
  }

  /** Refuses null. */
  public Awaited {
    Objects.requireNonNull(kind, "an operation has no kind");
  }
}
