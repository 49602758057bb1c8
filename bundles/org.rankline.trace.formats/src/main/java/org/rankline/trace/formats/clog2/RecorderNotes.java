package org.rankline.trace.formats.clog2;

/**
 * How Rankline's recorder adds to CLOG2 what MPE never logged. A note is an event with info whose
 * number MPE's tools ignore. Its info bytes begin with its kind, as a 32-bit integer, and speak of
 * the records that follow it at once.
 */
public final class RecorderNotes {
  /** The name of the constant that marks a file with notes, and comes before them. */
  public static final String CONSTANT = "RANKLINE_NOTES";

  /** That constant's value. */
  public static final int VERSION = 1;

  /** The event number of a note. */
  public static final int EVENT = -1;

  /** A 32-bit request and a 64-bit size, for the next message or collective record. */
  public static final int TRANSFER = 1;

  /** ASCII text, filled up with NULs, to append to the info of the next event. */
  public static final int TEXT = 2;

  /** Nothing: the next message record has no partner in the trace. */
  public static final int ALONE = 3;

  /** A 32-bit {@link #PAUSE}, {@link #RESUME} or {@link #STOP}, at the note's time. */
  public static final int GAP = 4;

  public static final int PAUSE = 0;
  public static final int RESUME = 1;
  public static final int STOP = 2;

  /** A 32-bit request, whose receive is posted here. */
  public static final int POST = 5;

  /**
   * Calls that are not on the timeline: a 32-bit start event, a 32-bit part and two 64-bit numbers.
   * Part 0 has their count and total time, 1 the shortest and longest, and 2 their exclusive time.
   */
  public static final int TOTALS = 6;

  /** A 64-bit count of collectives, on the note's communicator, that are left out here. */
  public static final int SKIPPED = 7;

  /** The record's thread is a track of another kind: a 32-bit kind, then its name. */
  public static final int TRACK = 8;

  public static final int GPU_STREAM = 1;
  public static final int COUNTER = 2;
  public static final int TRACK_NAME_BYTES = 24;

  /** Followed by a capability's name, it names a constant that says the trace cannot tell that. */
  public static final String LACKS = "RANKLINE_LACKS_";

  /** How much text a note holds. */
  public static final int TEXT_BYTES = 28;

  private RecorderNotes() {}
}
