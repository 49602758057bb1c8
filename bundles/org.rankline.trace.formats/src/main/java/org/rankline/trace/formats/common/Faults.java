package org.rankline.trace.formats.common;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.rankline.trace.read.TraceSink;

/** Faults of single records, gathered into one warning for each cause. */
public final class Faults {
  private static final class Count {
    private long first;
    private long times;
  }

  private final Map<String, Count> counts = new LinkedHashMap<>();

  /** Notes a fault. The cause is one of a few fixed texts. */
  public void add(long offset, String cause) {
    Count count = counts.computeIfAbsent(cause, unused -> new Count());
    if (count.times++ == 0) {
      count.first = offset;
    }
  }

  /** Warns of each cause, with its first byte and how often it recurs. */
  public void report(TraceSink sink) {
    report(sink::warn);
  }

  /** The same, to any taker of warnings. */
  public void report(Consumer<String> warn) {
    counts.forEach(
        (cause, count) -> {
          String more = String.format(Locale.ROOT, " (and %,d more like it)", count.times - 1);
          warn.accept("byte " + count.first + ": " + cause + (count.times > 1 ? more : ""));
        });
  }
}
