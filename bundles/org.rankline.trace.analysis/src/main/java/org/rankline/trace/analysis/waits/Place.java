package org.rankline.trace.analysis.waits;

import org.jspecify.annotations.Nullable;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * Where on the timeline something is at its worst.
 *
 * @param victim what lost the time
 * @param cause the call that it waited for; null if there is none
 * @param range the time to show
 */
public record Place(Drawable victim, @Nullable Drawable cause, TimeRange range) {
  /** From the start of the one to the end of the other. */
  public Place(Drawable victim, @Nullable Drawable cause) {
    this(victim, cause, rangeOf(victim, cause));
  }

  private static TimeRange rangeOf(Drawable victim, @Nullable Drawable cause) {
    return cause == null
        ? new TimeRange(victim.start(), victim.end())
        : new TimeRange(
            Math.min(victim.start(), cause.start()), Math.max(victim.end(), cause.start()));
  }
}
