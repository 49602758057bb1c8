package org.rankline.trace.read;

import java.io.IOException;
import org.rankline.trace.Oddity;

/**
 * Takes the records of one thread, in time order. Rankline makes states of the enters and leaves,
 * and arrows of the sends and receives: the n-th send of a sender, receiver, communicator and tag
 * meets the n-th such receive, in the order in which the receives were posted.
 *
 * <p>A record belongs to the innermost state that is open. Peers, roots and targets are processes,
 * as in {@link TraceSink#timeline}, and not ranks in the communicator. Communicators, windows and
 * sizes are numbers from 0 to {@link TraceSink#MAX_NUMBER}. A request is a number from 1 that no
 * other open request of the process has; a blocking call has the request 0, and the send and the
 * receive of {@code MPI_Isendrecv} may share one. States that are still open when the reader
 * returns are shown as unfinished.
 *
 * @noimplement Methods may be added.
 */
public interface ThreadStream {
  /** As the peer or tag that a receive or probe asks for: a wildcard. */
  int ANY = -1;

  /** As a root or target: there is none. */
  int NO_PEER = -1;

  /**
   * As the time of a send, post or receive: it happened while recording was paused. It is not
   * shown, and only keeps the other messages rightly paired.
   */
  long UNRECORDED = Long.MIN_VALUE;

  /** Opens a state. */
  void enter(int category, long time) throws IOException;

  /**
   * Closes the newest open state of this category; if there is none, this is a stray end.
   *
   * @return false if the state ends before it starts; it is then given no length
   */
  boolean leave(int category, long time) throws IOException;

  /** An instant. */
  void event(int category, long time) throws IOException;

  /**
   * Info for the next enter, leave or event, as for {@link TraceSink#withInfo}. That of a leave
   * replaces that of its enter.
   */
  void info(byte[] bytes, int length);

  /** Says which communicator the open state uses; the default is the world. */
  void communicator(long number);

  /** Says where the open state was called: a {@link TraceSink#context}, or 0 for unknown. */
  void site(int context);

  /**
   * The thread was found in this {@link TraceSink#context}, or with 0 in an unknown one. Samples
   * need not be in order with the thread's other records.
   *
   * @param weight the nanoseconds before {@code time} that count as spent there. It is cut to the
   *     time since the previous sample, and a sample with no weight is dropped
   */
  void sample(long time, long weight, int context) throws IOException;

  /** A send begins. */
  void send(long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException;

  /**
   * A receive is posted, and takes its place in the order even if it never completes. A blocking
   * one need not be posted.
   */
  void post(long time, long communicator, int peer, int tag, long request) throws IOException;

  /** A receive is posted, and the trace does not say what it asks for. */
  void post(long request) throws IOException;

  /**
   * Keeps a place in the order for the receive with this request. Its post or matched probe then
   * takes no message unless it completes.
   */
  void reserve(long request) throws IOException;

  /**
   * A send begins or a receive completes whose other end is known not to be in the trace, so that
   * it is not paired.
   *
   * @param kind one of a message
   */
  void unpaired(
      Oddity kind, long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException;

  /** A receive completes, with its true peer, tag and size. This ends its request. */
  void receive(long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException;

  /** What a probe asks for. */
  void probing(long communicator, int peer, int tag);

  /**
   * What a probe found.
   *
   * @param request 0 unless it is a matched probe, which takes the place in the order for the
   *     receive that has this request
   */
  void probed(long communicator, int peer, int tag, long bytes, long request) throws IOException;

  /** The request of a send, a collective or a one-sided call completes. */
  void complete(long request) throws IOException;

  /** The send or receive was cancelled, and moved no message. */
  void cancel(long request) throws IOException;

  /** A collective begins, with this process's share of the data. Sets the state's communicator. */
  void collective(long communicator, int root, long bytes, long request);

  /**
   * The collective just begun is a persistent one.
   *
   * @param call the one that made it, such as {@code MPI_Allreduce_init}
   * @param number its place among those that were made on its communicator, alike in all members
   */
  void madeBy(String call, long number);

  /** The processes from which the collective just begun receives, if not all that its kind does. */
  void sources(int[] processes);

  /** A one-sided transfer or synchronisation. One with a group has a record for each target. */
  void oneSided(long window, int target, long bytes, long request);

  /** A lock on a target's window, or with {@link #NO_PEER} on all. */
  void lock(long window, int target, boolean exclusive);

  /** The open state stands for so many polls in a row. */
  void polls(long count);

  /**
   * How the thread spent the time between polls that lies directly before the open state, a poll or
   * several: spinning or sleeping, working, or in a way that cannot be told.
   */
  void betweenPolls(long idle, long work, long untold);

  /** How long the thread was ready but had no core: in the open state, and since its last call. */
  void offCore(long inside, long before);

  /** Recording is paused, for the whole process. */
  void pause(long time) throws IOException;

  /** Recording goes on. */
  void resume(long time) throws IOException;

  /** The process's timelines end here, although it ran on. */
  void stop(long time) throws IOException;

  /** So many {@link #UNRECORDED} blocking sends. */
  void skipSends(long communicator, int peer, int tag, long count) throws IOException;

  /** So many {@link #UNRECORDED} blocking receives. */
  void skipReceives(long communicator, int peer, int tag, long count) throws IOException;

  /** So many collectives of the process were not recorded. */
  void skipCollectives(long communicator, long count);

  /**
   * Calls that were counted and timed but are not on the timeline, such as after {@link #stop}. A
   * profile of the whole trace includes them.
   *
   * @param exclusive the total, less the time of other calls inside these
   */
  void totals(int category, long count, long total, long exclusive, long shortest, long longest)
      throws IOException;
}
