package org.rankline.trace.formats.otf2;

import java.util.Locale;
import org.rankline.trace.read.TraceSink;

/**
 * Counts what is not read although a figure depends on it. The other records that are passed over,
 * such as those of threads, I/O and parameters, only add detail to calls that are shown.
 */
final class Skipped {
  long unknown;
  long incompleteReceives;
  long incompleteCollectives;
  long pauses;

  synchronized void addAll(Skipped other) {
    unknown += other.unknown;
    incompleteReceives += other.incompleteReceives;
    incompleteCollectives += other.incompleteCollectives;
    pauses += other.pauses;
  }

  /**
   * Gives the warnings.
   *
   * @param ours whether Rankline wrote the archive, and so kept all pairs right
   */
  synchronized void report(TraceSink sink, boolean ours, boolean hasMessages) {
    warn(
        sink,
        ours ? 0 : incompleteReceives,
        "non-blocking receives whose completion is not recorded: %,d; their messages have no"
            + " arrow, and others with the same sender and tag may be paired wrongly");
    warn(
        sink,
        incompleteCollectives,
        "non-blocking collectives whose completion is not recorded: %,d; their communicator is not"
            + " known, so later collectives may be grouped wrongly");
    warn(
        sink,
        ours || !hasMessages ? 0 : pauses,
        "pauses of the measurement: %,d; a message with only one end in a pause makes later ones"
            + " with the same sender and tag pair wrongly");
    warn(sink, unknown, "records of a kind that is newer than OTF2 3.2, and were skipped: %,d");
  }

  private static void warn(TraceSink sink, long count, String text) {
    if (count > 0) {
      sink.warn(String.format(Locale.ROOT, text, count));
    }
  }
}
