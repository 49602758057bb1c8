package org.rankline.trace.formats.recording.ranklog3;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** When a rank's timeline was paused or had stopped, on its own clock. */
final class Pauses {
  /** Whether it was paused from then on. */
  private final NavigableMap<Long, Boolean> changes = new TreeMap<>();

  private final long stopped;

  /**
   * @param stopped when it stopped for good, or 0
   */
  Pauses(long stopped) {
    this.stopped = stopped;
  }

  void set(long time, boolean paused) {
    changes.put(time, paused);
  }

  /** The next time from this one on at which its recording breaks off. */
  long recordedUntil(long time) {
    Long next = changes.ceilingKey(time);
    return Math.min(next == null ? Long.MAX_VALUE : next, stopped == 0 ? Long.MAX_VALUE : stopped);
  }

  /** For how long it had been recorded without a break at this time. */
  long recordedBefore(long time) {
    Map.Entry<Long, Boolean> last = changes.lowerEntry(time);
    if (stopped != 0 && time > stopped || last != null && last.getValue()) {
      return 0;
    }
    return last == null ? time : time - last.getKey();
  }
}
