package org.rankline.trace.read;

import java.io.IOException;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Counter;
import org.rankline.trace.Ending;
import org.rankline.trace.Frame;
import org.rankline.trace.Oddity;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.ViewMap;
import org.rankline.trace.Window;

/**
 * Takes a trace from its reader, from one thread: as finished drawables in any order, or as a
 * {@link ThreadStream} of records for each thread, which Rankline pairs. Times are nanoseconds from
 * any origin, at most 4e18 either side of it. The numbers of timelines and categories are good only
 * for the sink that gave them.
 *
 * <p>Each drawable carries a <em>value</em>: a number from 0 to {@link #MAX_NUMBER}, or what {@link
 * #withInfo} last made of one. For a state the number is its communicator, for a message its bytes,
 * and for an event 0.
 *
 * @noimplement Methods may be added.
 */
public interface TraceSink {
  /** The greatest number in a value. */
  long MAX_NUMBER = (1L << 39) - 1;

  /**
   * Reports how much is read, from 0 to 1. Call it at least once a megabyte.
   *
   * @return false if no more is wanted: define the categories and return
   * @throws java.util.concurrent.CancellationException if the user has cancelled
   */
  boolean advance(double fraction);

  /**
   * The number for this timeline, the same at each call. It gets a row once it is used or listed.
   *
   * @param process from 0; for MPI, the rank in {@code MPI_COMM_WORLD}
   * @param thread from 0, within the process
   */
  int timeline(int process, int thread);

  /** Gives the timeline a row and counts it, even if nothing happens on it. */
  void list(int timeline);

  /** Names a timeline, and says where it ran and what it is. */
  void describe(int timeline, Track track);

  /** Says what the trace can tell. Calls add up. */
  void declare(Capability... capabilities);

  /** Says what is known of the whole run. */
  void facts(RunFacts facts);

  /** Says how a process ended. */
  void ended(int process, Ending ending);

  /** Says when the job ended, or how long it has run so far. The trace lasts until then. */
  void jobEnded(long time);

  /** Says which call or polling loop the timeline's records end in. */
  void openCall(int timeline, OpenCall call);

  /** Says which clock a process reads. Those with equal numbers read one and the same. */
  void clock(int process, long number);

  /**
   * The number, from 1, of the call stack that ends in this frame; the same at each call.
   *
   * @param parent the context of its caller, or 0 for the outermost frame
   */
  int context(int parent, Frame frame);

  /** Says in which {@link #context} the thread was when the trace ended. */
  void lastStack(int timeline, int context);

  /** The number of this counter of a process, the same at each call. */
  int counter(int process, Counter counter);

  /**
   * A counter's value, which stands for the time since its previous one. Values may come in any
   * order. Of those at one time the last stands, and one that is not finite is dropped.
   */
  void counterValue(int counter, long time, double value) throws IOException;

  /** Describes a communicator, before or after its use. The last description of a number stands. */
  void communicator(Communicator communicator) throws IOException;

  /** The same for a window. */
  void window(Window window) throws IOException;

  /**
   * The stream of a timeline, the same at each call, for use on the reader's own thread. Streams
   * may be given in any interleaving, but the order within a process is taken as that of posting.
   */
  ThreadStream stream(int timeline);

  /**
   * Has the reader called once for each index below the count, on several threads, and waits for
   * that. The first failure ends the reading and is thrown here. Meanwhile the reader may call
   * {@link #timeline}, {@link #list}, {@link #describe}, {@link #newCategory}, {@link #define},
   * {@link #declare}, {@link #facts}, {@link #ended}, {@link #jobEnded}, {@link #openCall}, {@link
   * #clock}, {@link #communicator}, {@link #window}, {@link #context}, {@link #lastStack}, {@link
   * #counter}, {@link #counterValue} and {@link #warn} from any thread, and no other method of this
   * sink.
   *
   * @return false if no more is wanted: define the categories and return
   */
  boolean readProcesses(int count, ProcessReader reader) throws IOException;

  /** A new category number. It may be used at once, and is defined before the reader returns. */
  int newCategory();

  /** Says what a category is. Its shape must be that of the drawables that use it. */
  void define(int category, Category definition);

  /**
   * A value of this number and the first {@code length} info bytes, at most 65,535, which are
   * copied. The category's {@link Category#info} turns them into text.
   */
  long withInfo(long number, byte[] info, int length) throws IOException;

  /**
   * A call or region, with {@code start <= end}. Nesting is found from the times; of two states
   * with the same times, the one given later encloses the other.
   */
  void state(int timeline, int category, long start, long end, long value) throws IOException;

  /** An instant. */
  void event(int timeline, int category, long time, long value) throws IOException;

  /**
   * A message between two timelines. For the analysis, each of its times should lie in the call
   * that sent or received it. Skewed clocks may receive it before it is sent.
   */
  void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException;

  /**
   * Half of a state or message whose other half is not in the trace; {@code peer}, a process, and
   * {@code tag} matter only for messages.
   */
  void loose(Oddity kind, int timeline, int category, long time, int peer, int tag, long value)
      throws IOException;

  /** Offers another arrangement of timelines. Those that get no row are left out of it. */
  void viewMap(ViewMap map);

  /** Tells the user what could not be read, and where. The first 100 are kept. */
  void warn(String message);
}
