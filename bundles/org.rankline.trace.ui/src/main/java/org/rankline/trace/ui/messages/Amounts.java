package org.rankline.trace.ui.messages;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.rankline.trace.analysis.messages.Flow;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.analysis.messages.Volume;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/** Counts, sizes and rates in words. Rates are decimal, as the benchmarks' are. */
final class Amounts {
  private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");
  private static final List<String> RATES = List.of("B/s", "kB/s", "MB/s", "GB/s", "TB/s");

  private Amounts() {}

  static String counted(long count, String noun) {
    return Phrases.counted(count, noun, noun + "s");
  }

  static String bytes(double bytes) {
    return scaled(bytes, 1024, SIZES);
  }

  static String rate(double bytesPerSecond) {
    return scaled(bytesPerSecond, 1000, RATES);
  }

  /** A share, to two digits if it is small. */
  static String percent(double share) {
    return rounded(100 * share, share < 1 ? 2 : 3) + "%";
  }

  static String of(Metric metric, double value) {
    return switch (metric) {
      case MESSAGES -> String.format(Locale.ROOT, "%,.0f", value);
      case BYTES -> bytes(value);
      case RATE -> Double.isNaN(value) ? "no rate" : rate(value);
    };
  }

  /** Such as "12 messages, 24 KiB, 1.5 MB/s". */
  static String amount(Flow flow, boolean sizes) {
    return counted(flow.count(), "message")
        + (sizes ? ", " + bytes(flow.bytes()) : "")
        + (sizes && flow.timedBytes() > 0 ? ", " + of(Metric.RATE, Metric.RATE.of(flow)) : "");
  }

  /** Such as "12 collective calls, 24 KiB". */
  static String collectives(Volume calls) {
    return counted(calls.count(), "collective call")
        + (calls.bytes().isPresent() ? ", " + bytes(calls.bytes().getAsLong()) : "");
  }

  static String durations(Flow flow) {
    if (flow.timed() == 0) {
      return "No duration is known";
    }
    return "Duration: least "
        + Times.duration(flow.shortest())
        + ", mean "
        + Times.duration(Math.round(flow.mean().orElseThrow()))
        + ", most "
        + Times.duration(flow.longest());
  }

  private static String scaled(double value, int base, List<String> units) {
    int unit = 0;
    double rest = value;
    for (; rest >= base - 0.5 && unit < units.size() - 1; unit++) {
      rest /= base;
    }
    return rounded(rest, rest >= 1000 ? 4 : 3) + " " + units.get(unit);
  }

  private static String rounded(double value, int digits) {
    return new BigDecimal(value, new MathContext(digits)).stripTrailingZeros().toPlainString();
  }
}
