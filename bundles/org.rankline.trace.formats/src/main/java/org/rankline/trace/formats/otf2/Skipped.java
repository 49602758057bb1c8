package org.rankline.trace.formats.otf2;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.rankline.trace.read.TraceSink;

/** Counts the event records that are not shown, by what they are about. */
final class Skipped {
  private final long[] counts = new long[256];

  void add(int type) {
    counts[type]++;
  }

  void report(TraceSink sink) {
    Map<String, Long> byTopic = new TreeMap<>();
    for (int type = 0; type < counts.length; type++) {
      if (counts[type] > 0) {
        byTopic.merge(topic(type), counts[type], Long::sum);
      }
    }
    if (!byTopic.isEmpty()) {
      List<String> parts = new ArrayList<>();
      byTopic.forEach((topic, n) -> parts.add(String.format(Locale.ROOT, "%s %,d", topic, n)));
      sink.warn("skipped records that Rankline does not show: " + String.join("; ", parts));
    }
  }

  private static String topic(int type) {
    return switch (type) {
      case 6 -> "attribute lists";
      case 10, 11 -> "measurement";
      case 20 -> "request tests";
      case 31 -> "metrics";
      case 32, 33, 34 -> "parameters";
      case 68 -> "samples";
      case 83, 84 -> "program begin and end";
      case 85, 86 -> "non-blocking collectives";
      case 87, 88 -> "communicator lifetimes";
      default -> {
        if (type >= 24 && type <= 30 || type >= 53 && type <= 65) {
          yield "threading";
        } else if (type >= 35 && type <= 52) {
          yield "one-sided";
        }
        yield type >= 69 && type <= 82 ? "I/O" : "unknown";
      }
    };
  }
}
