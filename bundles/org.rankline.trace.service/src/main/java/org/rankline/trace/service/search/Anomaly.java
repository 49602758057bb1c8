package org.rankline.trace.service.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.Oddity;
import org.rankline.trace.model.Overview;

/**
 * A kind of thing that a sound trace does not have, to be stepped through.
 *
 * @param counted such as "3 sends without a receive"
 * @param half the kind of loose half; empty for messages that are received before they are sent
 */
public record Anomaly(String counted, Optional<Oddity> half) {
  /** Those that the trace has. */
  public static List<Anomaly> in(Overview overview) {
    List<Anomaly> found = new ArrayList<>();
    for (Oddity oddity : Oddity.values()) {
      long count = overview.oddities().getOrDefault(oddity, 0L);
      if (count > 0 && oddity.isFault()) {
        found.add(new Anomaly(oddity.counted(count), Optional.of(oddity)));
      }
    }
    if (overview.backwardArrows() > 0) {
      found.add(new Anomaly(overview.backwardWarning(), Optional.empty()));
    }
    return found;
  }
}
