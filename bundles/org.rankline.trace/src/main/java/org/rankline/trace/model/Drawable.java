package org.rankline.trace.model;

import org.rankline.trace.Oddity;

/**
 * One thing in a trace, made on demand. Timelines and categories are positions in the trace's
 * lists; times are nanoseconds.
 */
public sealed interface Drawable {
  int timeline();

  int category();

  /** Its earliest time. */
  long start();

  /** Its latest time. */
  long end();

  /** Its info values as text; may be empty. */
  String info();

  /** A call or region; {@code depth} is the number of states that were open when it began. */
  record State(
      int timeline, int category, long start, long end, int depth, long communicator, String info)
      implements Drawable {}

  /** An instant. */
  record Event(int timeline, int category, long start, String info) implements Drawable {
    @Override
    public long end() {
      return start;
    }
  }

  /** A message from {@code timeline} to {@code target}. Skewed clocks can receive it first. */
  record Arrow(
      int timeline,
      int category,
      long sent,
      int target,
      long received,
      int tag,
      long bytes,
      String info)
      implements Drawable {
    @Override
    public long start() {
      return Math.min(sent, received);
    }

    @Override
    public long end() {
      return Math.max(sent, received);
    }
  }

  /** A loose half. Only message halves have a peer (a process), a tag and bytes. */
  record Loose(
      int timeline,
      int category,
      long start,
      Oddity kind,
      int peer,
      int tag,
      long bytes,
      String info)
      implements Drawable {
    @Override
    public long end() {
      return start;
    }
  }

  /**
   * A stretch of a timeline that is none of its records, and has no category: a run of samples, a
   * box of its stack, or a column of a counter's chart.
   *
   * @param level that in the stack, from 0; or {@link #IN_ROW} or {@link #IN_COUNTER}
   */
  record Span(int timeline, long start, long end, int level) implements Drawable {
    public static final int IN_ROW = -1;
    public static final int IN_COUNTER = -2;

    @Override
    public int category() {
      return -1;
    }

    @Override
    public String info() {
      return "";
    }
  }
}
