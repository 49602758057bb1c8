package org.rankline.trace.analysis.messages;

import java.io.IOException;
import org.rankline.trace.index.store.MappedLongs;

/** A {@link Flow} in the making, and its form on disk. */
final class Sum {
  static final int WORDS = 7;

  private long count;
  private long bytes;
  private long timed;
  private long timedBytes;
  private double nanos;
  private long shortest = Long.MAX_VALUE;
  private long longest;

  /** Adds a message; an unmatched send has the duration 0. */
  void add(long size, long duration) {
    count++;
    bytes += size;
    if (duration > 0) {
      timed++;
      timedBytes += size;
      nanos += duration;
      shortest = Math.min(shortest, duration);
      longest = Math.max(longest, duration);
    }
  }

  void add(Flow flow) {
    count += flow.count();
    bytes += flow.bytes();
    if (flow.timed() > 0) {
      timed += flow.timed();
      timedBytes += flow.timedBytes();
      nanos += flow.nanos();
      shortest = Math.min(shortest, flow.shortest());
      longest = Math.max(longest, flow.longest());
    }
  }

  Flow flow() {
    return new Flow(count, bytes, timed, timedBytes, nanos, timed == 0 ? 0 : shortest, longest);
  }

  static void write(Flow flow, MappedLongs.Sink sink) throws IOException {
    sink.add(flow.count());
    sink.add(flow.bytes());
    sink.add(flow.timed());
    sink.add(flow.timedBytes());
    sink.add(Double.doubleToLongBits(flow.nanos()));
    sink.add(flow.shortest());
    sink.add(flow.longest());
  }

  static Flow read(MappedLongs words, long at) {
    return new Flow(
        words.get(at),
        words.get(at + 1),
        words.get(at + 2),
        words.get(at + 3),
        Double.longBitsToDouble(words.get(at + 4)),
        words.get(at + 5),
        words.get(at + 6));
  }
}
