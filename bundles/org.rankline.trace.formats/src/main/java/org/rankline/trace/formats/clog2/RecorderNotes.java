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

  /** The next message record has no partner: a 32-bit 1 if that fell in a gap, or else 0. */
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

  /**
   * This and all greater kinds are packed: a byte of length, and so many bytes of {@code
   * PackedBytes}. Those of this kind are put in front of the next packed note's. Times in them are
   * nanoseconds of the file's time, and values are as {@code RunValues} has them.
   */
  public static final int MORE = 9;

  /** Typed records of the thread's open state, as {@code CallRecords} has them. */
  public static final int RECORDS = 10;

  /** The facts of the run. */
  public static final int FACTS = 11;

  /** A process, a thread, its track, and 1 if it has a row although nothing happens on it. */
  public static final int TIMELINE = 12;

  /** A process, and its ending. */
  public static final int ENDING = 13;

  /** A process, a thread, and the call that it is in at the end. */
  public static final int OPEN_CALL = 14;

  /** When the job ended. */
  public static final int JOB_END = 15;

  /** A process, and the number of its clock. */
  public static final int CLOCK = 16;

  /**
   * The trace's own number for a communicator, the file's for each of its two groups, and 0, or
   * else 1 and its description. Packed notes use the trace's own numbers.
   */
  public static final int COMMUNICATOR = 17;

  /** A window's number, its name and its communicator. */
  public static final int WINDOW = 18;

  /** The start event of a state, and whose code it is. */
  public static final int PARADIGM = 19;

  /** The number of the first, and names of functions, modules and files. */
  public static final int NAMES = 20;

  /**
   * The number of the first, and frames: the names of function, module and file, the line, the
   * kind, and 1 if it is inlined.
   */
  public static final int FRAMES = 21;

  /**
   * The number of the first, from 1, and contexts: how far before it its parent is, and its frame.
   * In a file with these, the padding after the number of a state's start event holds its site.
   */
  public static final int CONTEXTS = 22;

  /** Samples of the record's thread: the time after the one before, the weight and the context. */
  public static final int SAMPLES = 23;

  /** The context that the record's thread was in at the end. */
  public static final int LAST_STACK = 24;

  /**
   * A process, a counter's name and unit, and values: the time after the one before, and the bits
   * of the double in reverse, so that round numbers are short.
   */
  public static final int COUNTER_VALUES = 25;

  /** How many bytes of a packed note one record holds. */
  public static final int PACKED_BYTES = 27;

  /** Followed by a capability's name, it names a constant that says the trace can tell that. */
  public static final String HAS = "RANKLINE_HAS_";

  /** Followed by a capability's name, it names a constant that says the trace cannot tell that. */
  public static final String LACKS = "RANKLINE_LACKS_";

  /** How much text a note holds. */
  public static final int TEXT_BYTES = 28;

  private RecorderNotes() {}
}
