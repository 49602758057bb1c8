package org.rankline.trace.formats.otf2;

import java.io.IOException;
import org.rankline.trace.formats.otf2.MetricDefinitions.Member;
import org.rankline.trace.read.TraceSink;

/**
 * Turns one location's values of one member of a metric into those of a counter, each of which
 * stands for the time since the one before. What accumulates becomes a rate per second.
 */
final class MetricSeries {
  private static final long NEVER = Long.MIN_VALUE;
  private static final int PROPERTY = 0x0F;
  private static final int TIMING = 0xF0;

  private final TraceSink sink;
  private final int counter;
  private final double scale;
  private final boolean accumulated;
  private final int timing;

  // Of the previous value.
  private long time = NEVER;
  private long bits;
  private double value;

  /** What has accumulated and is in no rate yet, since no time has passed. */
  private double amount;

  private boolean begun;

  MetricSeries(TraceSink sink, int counter, Member member) {
    this.sink = sink;
    this.counter = counter;
    scale = member.scale();
    accumulated = isAccumulated(member);
    timing = member.mode() & TIMING;
  }

  static boolean isAccumulated(Member member) {
    return (member.mode() & PROPERTY) == Codes.ACCUMULATED;
  }

  void add(long now, int type, long nextBits) throws IOException {
    double next = real(type, nextBits);
    if (accumulated && time != NEVER) {
      addRate(now, increase(type, nextBits, next));
    } else if (!accumulated && (timing != Codes.UNTIL_NEXT || now > time)) {
      boolean held = timing == Codes.UNTIL_NEXT && time != NEVER;
      sink.counterValue(counter, now, scale * (held ? value : next));
    }
    time = Math.max(time, now);
    bits = nextBits;
    value = next;
  }

  private static double real(int type, long bits) {
    if (type == Codes.DOUBLE) {
      return Double.longBitsToDouble(bits);
    }
    return type == Codes.UINT64 && bits < 0 ? 2.0 * (bits >>> 1) : bits;
  }

  /** An unsigned count that falls has begun again. Whole numbers are subtracted exactly. */
  private double increase(int type, long nextBits, double next) {
    if (timing == Codes.SINCE_LAST) {
      return next;
    } else if (timing == Codes.UNTIL_NEXT) {
      return value;
    } else if (type == Codes.DOUBLE) {
      return next - value;
    }
    return type == Codes.UINT64 && nextBits - bits < 0 ? next : nextBits - bits;
  }

  private void addRate(long now, double increase) throws IOException {
    amount += increase;
    if (now > time) {
      double rate = scale * amount * 1e9 / (now - time);
      if (!begun) {
        begun = true;
        sink.counterValue(counter, time, rate);
      }
      sink.counterValue(counter, now, rate);
      amount = 0;
    }
  }

  /** A value that holds until the next one lasts to the end of its location's events. */
  void finish(long end) throws IOException {
    if (!accumulated && timing == Codes.UNTIL_NEXT && time != NEVER && end > time) {
      sink.counterValue(counter, end, scale * value);
    }
  }
}
