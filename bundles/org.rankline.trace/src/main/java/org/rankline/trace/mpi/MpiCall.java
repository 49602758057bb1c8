package org.rankline.trace.mpi;

import java.util.List;
import java.util.Optional;

/**
 * A function of MPI. Its form for large counts, such as {@code MPI_Send_c}, is the same call.
 *
 * @param name as in C, such as {@code MPI_Send}
 * @param role what the operation needs from other ranks, in whichever mode: {@code MPI_Iallreduce}
 *     has the role of {@code MPI_Allreduce}, and {@code MPI_Testany} that of {@code MPI_Waitany}
 * @param color {@code 0xRRGGBB}: a hue for the family, and a shade for the call
 * @param wrapper empty if the recorder leaves the call alone
 */
public record MpiCall(
    String name, Family family, Role role, Mode mode, int color, Optional<Wrapper> wrapper) {

  /** The chapter of the standard that a call belongs to. */
  public enum Family {
    POINT_TO_POINT,
    COMPLETION,
    COLLECTIVE,
    COMMUNICATOR,
    ONE_SIDED,
    FILE,
    DATATYPE,
    ENVIRONMENT
  }

  /** Where the waiting for a call's operation takes place. */
  public enum Mode {
    /** In the call itself, if anywhere. */
    BLOCKING,
    /** In the call that completes its request. */
    NONBLOCKING,
    /** As {@link #NONBLOCKING}, each time that {@code MPI_Start} begins its request. */
    PERSISTENT,
    /** In a loop around the call, which returns at once and says whether it found anything. */
    POLLING
  }

  /** What an operation needs from other ranks before it can end. */
  public enum Role {
    /** Nothing. */
    LOCAL,
    /** Begins the use of MPI, or a session. */
    INIT,
    /** Ends the use of MPI, or a session, and may wait for the last rank. */
    FINALIZE,
    ABORT,
    /** The posting of the receive, unless the message is buffered. */
    SEND,
    /** The send. */
    RECEIVE,
    /** Both of those. */
    EXCHANGE,
    /** The send of the message that it finds. */
    PROBE,
    /** Nothing; it begins the operations of persistent requests. */
    START,
    /** What each of its requests needs. */
    WAIT_ALL,
    /** What one of its requests needs. */
    WAIT_ANY,
    /** What one of its requests needs; it may complete several. */
    WAIT_SOME,
    /** The receives of the buffered sends. */
    FLUSH_BUFFER,
    /** Every member. */
    BARRIER,
    /** Every member's data. */
    ALL_TO_ALL,
    /** The root. */
    ONE_TO_ALL,
    /** At the root, every member; elsewhere nothing. */
    ALL_TO_ONE,
    /** The members from which it receives, as in {@code MPI_Alltoallv} or a neighbourhood. */
    FROM_SOURCES,
    /** The lower ranks. */
    SCAN,
    /**
     * The last member, if the library chooses to wait for it: making a communicator or window, a
     * fence, a collective file call.
     */
    LAST_MEMBER,
    /** Nothing in practice, though all members call it: {@code MPI_Comm_free}. */
    FREE,
    /** Writes to a window. Like the next three, it may wait for the target's epoch or lock. */
    PUT,
    GET,
    ACCUMULATE,
    /** Reads and changes a window in one step. */
    FETCH,
    /** Nothing; it opens a window to a group of origins. */
    WINDOW_POST,
    /** The targets' posts, unless the library leaves that to {@link #WINDOW_COMPLETE}. */
    WINDOW_START,
    WINDOW_COMPLETE,
    /** The origins' {@link #WINDOW_COMPLETE}. */
    WINDOW_WAIT,
    /** The holder's unlock, unless the library leaves that to a flush or the unlock. */
    LOCK,
    UNLOCK,
    FLUSH,
    /** The file system. */
    FILE_ACCESS,
    /** The launcher or a name server. */
    SERVICE
  }

  /**
   * How the recorder takes a call.
   *
   * @param id stands for the call in recordings
   * @param since such as {@code 4.0}
   * @param parameters each a C declaration, or a name that always has the same type
   * @param macro the C that records the call
   */
  public record Wrapper(int id, String since, List<String> parameters, String macro) {}

  /** Whether the call returns at once and says whether it found anything. */
  public boolean polls() {
    return mode == Mode.POLLING;
  }
}
