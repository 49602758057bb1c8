package org.rankline.trace.formats.common;

import java.io.IOException;
import org.rankline.trace.Oddity;
import org.rankline.trace.read.TraceSink;

/**
 * Makes states of MPE's start and end events, which it must be given in the order they were logged.
 * They need not nest: an end closes the newest start of its timeline, category and communicator.
 */
public final class StatePairs {
  /** As the value of an end: the state has the value of its start. */
  public static final long VALUE_OF_START = -1;

  private final TraceSink sink;
  private final Starts starts = new Starts();

  public StatePairs(TraceSink sink) {
    this.sink = sink;
  }

  /** Opens a state; its value is the communicator, or what the sink made of that and some info. */
  public void start(int timeline, int category, long communicator, long time, long value) {
    starts.add(timeline, category, communicator, time, value);
  }

  /**
   * Closes a state.
   *
   * @return false if the state ends before it starts; it is then given no length
   */
  public boolean end(int timeline, int category, long communicator, long time, long value)
      throws IOException {
    if (!starts.take(timeline, category, communicator)) {
      long own = value == VALUE_OF_START ? communicator : value;
      sink.loose(Oddity.STRAY_END, timeline, category, time, 0, 0, own);
      return true;
    }
    long start = starts.time;
    long chosen = value == VALUE_OF_START ? starts.value : value;
    sink.state(timeline, category, start, Math.max(start, time), chosen);
    return start <= time;
  }

  /** Gives the sink the states that never ended. */
  public void finish() throws IOException {
    starts.forEach(
        (timeline, category, time, value) ->
            sink.loose(Oddity.UNFINISHED_STATE, timeline, category, time, 0, 0, value));
  }
}
