package org.rankline.trace.formats.recording.run;

import java.util.Collection;
import java.util.stream.Collectors;

/**
 * The call that a thread's records end in.
 *
 * @param awaited such as {@code receive from rank 1 with tag 5}, or empty
 * @param collective such as {@code root=3 bytes=4}, or empty
 * @param polled whether the thread was only calling it again and again, and may have gone on since
 */
public record LastCall(int thread, String call, String awaited, String collective, boolean polled) {
  private static final int MOST_SHOWN = 4;

  /** The words for a send or receive. A negative peer or tag is a wildcard. */
  public static String transfer(boolean send, int process, int tag) {
    return (send ? "send to " : "receive from ")
        + (process < 0 ? "any rank" : "rank " + process)
        + (tag < 0 ? " with any tag" : " with tag " + tag);
  }

  /** The words for a collective. A negative root is none, and a negative size is not known. */
  public static String collective(int root, long bytes) {
    return ((root < 0 ? "" : "root=" + root) + (bytes < 0 ? "" : " bytes=" + bytes)).strip();
  }

  /**
   * The first few of the operations that a call waits for.
   *
   * @param pending whether they are requests, and not the call's own
   */
  public static String list(Collection<String> operations, boolean pending) {
    return (pending && !operations.isEmpty() ? "pending: " : "")
        + operations.stream().limit(MOST_SHOWN).collect(Collectors.joining("; "))
        + (operations.size() > MOST_SHOWN ? "; and more" : "");
  }

  /** All that is known of it but its name. */
  public String info() {
    return (collective + " " + awaited).strip();
  }

  /** Such as {@code in MPI_Recv (receive from rank 1 with tag 5)}. */
  public String place() {
    return (polled ? "last seen polling with " : "in ")
        + call
        + (awaited.isEmpty() ? "" : " (" + awaited + ")");
  }
}
