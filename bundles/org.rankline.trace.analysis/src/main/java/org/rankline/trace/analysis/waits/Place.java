package org.rankline.trace.analysis.waits;

import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * Where on the timeline something is at its worst.
 *
 * @param victim what lost the time
 * @param cause the call that it waited for; null if there is none
 */
public record Place(Drawable victim, Drawable cause) {
  /** From the start of the one to the end of the other. */
  public TimeRange range() {
    return cause == null
        ? new TimeRange(victim.start(), victim.end())
        : new TimeRange(
            Math.min(victim.start(), cause.start()), Math.max(victim.end(), cause.start()));
  }
}
