package org.rankline.trace.formats;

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

  /** How much text a note holds. */
  public static final int TEXT_BYTES = 28;

  private RecorderNotes() {}
}
