package org.rankline.trace.formats.recording.ranklog3;

import java.util.List;

/**
 * Polls in a row that found nothing new, on the rank's clock.
 *
 * @param calls at least one
 */
record PollRun(long begin, long end, List<Total> calls, Between between) {
  /**
   * What the thread did outside the polls. The rest of that time cannot be told.
   *
   * @param gapIdle like {@code gapWork}, of the time from the run's end to the thread's next call
   */
  record Between(long idle, long work, long gapIdle, long gapWork) {
    /** Of a file that only knows the time in very short gaps. */
    static Between spun(long time) {
      return new Between(time, 0, 0, 0);
    }
  }
}
