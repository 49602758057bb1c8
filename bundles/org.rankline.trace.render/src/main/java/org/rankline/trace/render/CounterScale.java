package org.rankline.trace.render;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Counter;
import org.rankline.trace.model.CounterTrack;

/** The values at the foot and the top of a counter's chart. They are round, and have 0 between. */
public record CounterScale(double low, double high, String unit) {
  private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi");
  private static final List<String> DECIMAL = List.of("", "k", "M", "G", "T", "P");
  private static final double[] ROUND = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};

  /** One scale for each counter, which holds the whole run on all ranks, so that they compare. */
  public static Map<Counter, CounterScale> of(List<CounterTrack> tracks) {
    Map<Counter, double[]> bounds = new HashMap<>();
    for (CounterTrack track : tracks) {
      double[] both = bounds.computeIfAbsent(track.counter(), counter -> new double[2]);
      both[0] = Math.min(both[0], track.min());
      both[1] = Math.max(both[1], track.max());
    }
    Map<Counter, CounterScale> scales = new HashMap<>();
    bounds.forEach(
        (counter, both) -> {
          String unit = counter.unit();
          double high = both[0] == both[1] ? 1 : roundUp(both[1], unit);
          scales.put(counter, new CounterScale(-roundUp(-both[0], unit), high, unit));
        });
    return scales;
  }

  private static double roundUp(double value, String unit) {
    if (value <= 0) {
      return 0;
    }
    double prefix = Math.pow(base(unit), power(value, unit));
    double decade = prefix * Math.pow(10, Math.floor(Math.log10(value / prefix)));
    for (double round : ROUND) {
      if (round * decade >= value && Double.isFinite(round * decade)) {
        return round * decade;
      }
    }
    return value;
  }

  private static int base(String unit) {
    return unit.equals("B") ? 1024 : 1000;
  }

  private static int power(double value, String unit) {
    int power = 0;
    boolean prefixed = !unit.equals("%") && !unit.equals("s");
    for (double rest = Math.abs(value);
        prefixed && rest >= base(unit) && power < DECIMAL.size() - 1;
        rest /= base(unit)) {
      power++;
    }
    return power;
  }

  /** A value to four digits, such as {@code 97.5 %}, {@code 1.5 GiB} or {@code 12 M/s}. */
  public static String text(double value, String unit) {
    int power = power(value, unit);
    BigDecimal number =
        new BigDecimal(value / Math.pow(base(unit), power), new MathContext(4))
            .stripTrailingZeros();
    String prefix = (unit.equals("B") ? BINARY : DECIMAL).get(power);
    String rest = unit.startsWith("1/") ? unit.substring(1) : unit;
    String digits = Math.abs(number.scale()) > 8 ? number.toString() : number.toPlainString();
    return (digits + " " + prefix + (power > 0 && rest.matches("\\p{L}{3,}.*") ? " " : "") + rest)
        .strip();
  }

  /** How far up the chart a value lies, from 0 to 1. */
  public double height(double value) {
    // Halves, whose difference cannot overflow.
    return (value / 2 - low / 2) / (high / 2 - low / 2);
  }

  /** Such as {@code 0 to 400 MiB}. */
  @Override
  public String toString() {
    return (low == 0 ? "0" : text(low, unit)) + " to " + text(high, unit);
  }
}
