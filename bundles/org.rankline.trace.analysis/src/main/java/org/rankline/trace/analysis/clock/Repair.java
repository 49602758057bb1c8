package org.rankline.trace.analysis.clock;

import java.util.Locale;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/**
 * What repairing a trace's clocks did. A violation is a message that arrives before it is sent, or
 * a collective call that ends before an entry that it must have waited for.
 *
 * @param largestShift the most nanoseconds by which a time moved, either way
 * @param droppedEdges the messages and collective calls left out because they would have to happen
 *     before themselves, through a wrong pairing or a round trip within one tick of a coarse clock
 */
public record Repair(
    long violationsBefore, long violationsAfter, long largestShift, long droppedEdges) {

  /** Whether any time differs from the recorded one. */
  public boolean movedTimes() {
    return largestShift != 0;
  }

  /** A plain sentence. */
  public String describe() {
    if (violationsBefore == 0) {
      return "The clocks need no repair: no message or collective call contradicts them.";
    }
    if (largestShift == 0 && violationsAfter == violationsBefore) {
      return "Nothing was repaired: %s no clock, and may be paired wrongly."
          .formatted(
              Phrases.counted(
                  violationsBefore,
                  "message or collective call fits",
                  "messages or collective calls fit"));
    }
    return String.format(
        Locale.ROOT,
        "Clocks repaired: %s before, %s after; %s%s.",
        Phrases.counted(violationsBefore, "violation", "violations"),
        violationsAfter == 0 ? "none" : String.format(Locale.ROOT, "%,d", violationsAfter),
        largestShift == 0
            ? "no time moved"
            : "the largest shift is " + Times.duration(largestShift),
        droppedEdges == 0
            ? ""
            : "; "
                + Phrases.counted(
                    droppedEdges,
                    "message or collective call fits no clock and was left out",
                    "messages or collective calls fit no clock and were left out"));
  }
}
