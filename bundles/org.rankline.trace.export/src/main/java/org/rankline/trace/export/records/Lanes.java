package org.rankline.trace.export.records;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.index.query.Cursor;

/**
 * Keeps arrows that cross from changing partners. Readers pair the messages of one sender,
 * receiver, communicator and tag in order, but a trace may lack the tags or the order of posting
 * that told them apart. Such messages are spread over lanes, in each of which none overtakes
 * another; every lane after the first is written as a communicator of its own.
 */
final class Lanes {
  static final int MOST = 250;

  /** Beyond so many envelopes, further tags share their lanes, which only takes more of those. */
  private static final int MOST_ENVELOPES = 1 << 18;

  private record Envelope(int receiver, long communicator, int tag) {}

  /** For each lane, when its last message was sent and received. */
  private final Map<Envelope, long[]> lastTimes = new HashMap<>();

  private long overflow;

  /** Begins another sending process. */
  void nextSender() {
    lastTimes.clear();
  }

  int of(Cursor arrow, int receiver) {
    Envelope envelope = new Envelope(receiver, arrow.communicator(), arrow.tag());
    if (lastTimes.size() >= MOST_ENVELOPES && !lastTimes.containsKey(envelope)) {
      envelope = new Envelope(receiver, -1, 0);
    }
    long[] times = lastTimes.getOrDefault(envelope, new long[0]);
    int at = 0;
    while (at < times.length && overtakes(arrow, times[at], times[at + 1])) {
      at += 2;
    }
    if (at == 2 * MOST) {
      overflow++;
      return 0;
    } else if (at == times.length) {
      times = Arrays.copyOf(times, at + 2);
      lastTimes.put(envelope, times);
    }
    times[at] = arrow.sent();
    times[at + 1] = arrow.received();
    return at / 2;
  }

  /** How many messages found no lane. */
  long overflow() {
    return overflow;
  }

  private static boolean overtakes(Cursor arrow, long sent, long received) {
    return arrow.sent() < sent || arrow.received() < received;
  }
}
