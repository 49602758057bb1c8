package org.rankline.trace.read;

import java.io.IOException;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.ViewMap;

/**
 * Takes a trace from its reader, in any order and from one thread. Times are nanoseconds within
 * {@link org.rankline.trace.Limits#TIME}.
 *
 * <p>Each drawable carries a <em>value</em>: a number from 0 to {@link #MAX_NUMBER}, or what {@link
 * #withInfo} made of one. For a state the number is its communicator, for a message its bytes.
 */
public interface TraceSink {
  long MAX_NUMBER = (1L << 39) - 1;

  /**
   * Reports how much is read, from 0 to 1. Call it at least once a megabyte.
   *
   * @return false if no more is wanted: define the categories and return
   */
  boolean advance(double fraction);

  /** The number for this timeline. It gets a row once it is used or listed. */
  int timeline(int process, int thread);

  /** Gives the timeline a row and counts it, even if nothing happens on it. */
  void list(int timeline);

  /** A new category number, to be defined before the reader returns. */
  int newCategory();

  void define(int category, Category definition);

  /** A value of this number and some info bytes. */
  long withInfo(long number, byte[] info, int length) throws IOException;

  /** A state; of two with the same times, the one given later encloses the other. */
  void state(int timeline, int category, long start, long end, long value) throws IOException;

  void event(int timeline, int category, long time, long value) throws IOException;

  void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException;

  /** A loose half; {@code peer}, a process, and {@code tag} matter only for messages. */
  void loose(Oddity kind, int timeline, int category, long time, int peer, int tag, long value)
      throws IOException;

  /** Offers another arrangement of timelines. Those that get no row are left out of it. */
  void viewMap(ViewMap map);

  /** Tells the user what could not be read. */
  void warn(String message);
}
