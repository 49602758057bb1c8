package org.rankline.trace.analysis.code;

import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;

/**
 * An MPI call, and the line that made it.
 *
 * @param place null if the trace does not tell
 */
public record CallSite(String call, @Nullable CodePlace place) {
  /** Such as " at ring.c:40"; " from exchange" without lines; empty without a place. */
  public static String where(@Nullable CodePlace place) {
    if (place == null) {
      return "";
    }
    return place.source().line() > 0
        ? " at " + place.source().brief()
        : " from " + place.function();
  }

  /** Such as "MPI_Send at ring.c:40". */
  @Override
  public String toString() {
    return call + where(place);
  }
}
