package org.rankline.trace.model;

import java.util.Locale;

/** What a trace may hold at most. docs/formats.md states these figures for users. */
public final class Limits {
  public static final int TIMELINES = 262_144;
  public static final int CATEGORIES = 65_000;

  /** States of one timeline that enclose each other. */
  public static final int NESTING = 100_000;

  /** States that begin inside one state and outlast it. */
  public static final int OVERLAP = 4096;

  /** Different categories among a timeline's open states; each summary has to list them all. */
  public static final int OPEN_CATEGORIES = 4096;

  /** Starts waiting for their end at one moment, or message ends waiting to learn their peer. */
  public static final int PENDING = 2_000_000;

  /** Ranks in communicators, summed over all of those, that differ from the world rank. */
  public static final int MEMBERS = 4_000_000;

  /** Communicators in the temporary files of a run, and intercommunicators in a CLOG2 file. */
  public static final int COMMUNICATORS = 500_000;

  /** Communicators and windows that a reader describes. */
  public static final int DEFINITIONS = 1_000_000;

  /** Calling contexts: distinct stacks, and their beginnings. */
  public static final int CONTEXTS = 4_000_000;

  /** Distinct frames among those. */
  public static final int FRAMES = 1_500_000;

  /** Frames in one stack. */
  public static final int STACK = 10_000;

  /** Characters in the distinct names of the frames' functions, modules and files. */
  public static final int NAMES = 64_000_000;

  /** Counters, summed over the processes. */
  public static final int COUNTERS = 524_288;

  /** Nanoseconds that one sample stands for, which is over an hour; a greater weight is cut. */
  public static final long WEIGHT = (1L << 42) - 1;

  /** Bytes that one gzip file unpacks to. */
  public static final long UNPACKED = 64_000_000_000L;

  /** Bytes of a name, or of one drawable's info. */
  public static final int TEXT = 65_535;

  /** Nanoseconds either side of zero: 126 years, so the difference of two times fits a long. */
  public static final long TIME = 4_000_000_000_000_000_000L;

  private Limits() {}

  /** Thrown where a limit is passed; whoever opened the file adds its name. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Exceeded(long limit, String what) {
      super(String.format(Locale.ROOT, "more than %,d %s, which is Rankline's limit", limit, what));
    }
  }
}
