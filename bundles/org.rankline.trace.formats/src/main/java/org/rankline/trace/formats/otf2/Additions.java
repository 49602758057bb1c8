package org.rankline.trace.formats.otf2;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.trace.Frame;

/**
 * How an archive that Rankline writes says what OTF2 has no record for. It uses properties and
 * attributes, which other tools pass over.
 */
public final class Additions {
  /** The anchor's creator. The additions are read only from such an archive. */
  public static final String CREATOR = "Rankline";

  // Properties of the anchor.

  /** The names of what the source could tell, with commas between them. */
  public static final String CAPABILITIES = "RANKLINE::CAPABILITIES";

  /** The source's time at the global offset, in nanoseconds. */
  public static final String ORIGIN = "RANKLINE::ORIGIN";

  public static final String COMMAND = "RANKLINE::COMMAND";
  public static final String MPI = "RANKLINE::MPI";

  /** When a job that did not finish was ended, in the source's time. */
  public static final String JOB_END = "RANKLINE::JOB_END";

  /** With a number after it: what could not be read of the source. */
  public static final String WARNING = "RANKLINE::WARNING_";

  // Properties of a location.

  /** Its number within its process, or {@link #NO_ROW}. */
  public static final String THREAD = "rankline::thread";

  /** The location only keeps the place of a rank that left no records. */
  public static final String NO_ROW = "none";

  public static final String CORES = "rankline::cores";

  /** How its process ended: the kind, the code, the signal's origin and, if known, the time. */
  public static final String ENDING = "rankline::ending";

  /** The lowest process that reads the same clock. */
  public static final String CLOCK = "rankline::clock";

  /** The call that its records end in: since when, the last poll or a dash, operations, name. */
  public static final String OPEN_CALL = "rankline::open_call";

  /** An operation that this call waits for: kind, communicator or window, peer, tag, request. */
  public static final String AWAITED = "rankline::awaited";

  /** Calls that have no events: region, count, total, exclusive, shortest and longest. */
  public static final String TOTALS = "rankline::totals";

  /** The calling context that it was in at the end. */
  public static final String LAST_STACK = "rankline::last_stack";

  /** The description of a region that stands for an instant, and is left as it is entered. */
  public static final String INSTANT = "rankline::instant";

  /** Begins the name of a communicator that only keeps messages from pairing with others. */
  public static final String APART = "rankline::";

  /** The description of a frame's region: its kind, whether it is inlined, and its module. */
  private static final Pattern FRAME =
      Pattern.compile(
          "rankline::frame (PROGRAM|SYSTEM|IDLE) (inlined|called) (.*)", Pattern.DOTALL);

  /** The attributes of events. Each is defined with its ordinal as its id. */
  public enum Attribute {
    /** On a Leave and the next Enter of a region: it goes on, and was cut only in order to nest. */
    PIECE,
    /** On an Enter: the communicator that the call was given. */
    COMMUNICATOR,
    /** On a Leave: the call stands for so many polls. */
    POLLS,
    /** On the end of a collective: so many before it on its communicator are not in the trace. */
    SKIPPED_COLLECTIVES,
    /** On switching the measurement off: the recording had reached its limit. */
    STOPPED,
    /** With the next three, on a Leave or a matching probe's request: what the probe found. */
    PROBED_COMMUNICATOR,
    /** A world rank. */
    PROBED_SENDER,
    PROBED_TAG,
    PROBED_BYTES,
    /** With the next two, on a Leave: how the time between polls before the call was spent. */
    IDLE_BETWEEN_POLLS,
    WORK_BETWEEN_POLLS,
    UNTOLD_BETWEEN_POLLS,
    /** With the next, on a Leave: the time ready without a core, in the call and before it. */
    OFF_CORE_INSIDE,
    OFF_CORE_BEFORE,
    /** On the end of a blocking collective, or another's request: the group it receives from. */
    SOURCES,
    /** On a sample: the nanoseconds that it stands for. */
    WEIGHT,
    /** On an Enter: the calling context that made the call. */
    SITE,
    /** On an Enter: that context's line, for tools that know no contexts. */
    SOURCE_CODE_LOCATION;

    /** The type of its value. */
    public int type() {
      return switch (this) {
        case SITE -> Codes.CALLING_CONTEXT;
        case SOURCE_CODE_LOCATION -> Codes.SOURCE_LOCATION;
        default -> Codes.UINT64;
      };
    }
  }

  private Additions() {}

  /** The description of a frame's region. */
  public static String describe(Frame frame) {
    return "rankline::frame "
        + frame.kind()
        + (frame.inlined() ? " inlined " : " called ")
        + frame.module();
  }

  /** The frame with what such a description adds to it. */
  static Frame described(Frame frame, String description) {
    Matcher words = FRAME.matcher(description);
    return words.matches()
        ? new Frame(
            frame.function(),
            words.group(3),
            frame.source(),
            Frame.Kind.valueOf(words.group(1)),
            words.group(2).equals("inlined"))
        : frame;
  }
}
