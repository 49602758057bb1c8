package org.rankline.trace.formats.recording.run;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.rankline.trace.model.TimeRange;

/** The clock of a rank's records. Its survey describes it, and {@link Clocks} sets its offset. */
public final class RankClock {
  /** Alike in ranks that read one clock; empty if the recorder has aligned the times itself. */
  public OptionalLong id = OptionalLong.empty();

  /** Its reading when the rank started. */
  public long started = Clocks.LATEST;

  /** The rank's first calls, in order, that no rank of its world leaves before all have entered. */
  public final List<TimeRange> meetings = new ArrayList<>();

  /** What makes a reading a time of the trace. */
  long offset;

  public long inTrace(long reading) {
    return reading + offset;
  }
}
