package org.rankline.trace.analysis.messages;

import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** What a network gives one message, by its size. */
public final class NetworkRates {
  private final String source;
  private final NavigableMap<Double, Double> seconds = new TreeMap<>();

  /**
   * Rates from measured times.
   *
   * @param source what was measured, in words for the user
   * @param oneWaySeconds by size in bytes, the time from the send to the end of the receive
   * @throws IllegalArgumentException with a message for the user
   */
  public NetworkRates(String source, Map<Long, Double> oneWaySeconds) {
    this.source = source;
    oneWaySeconds.forEach(
        (bytes, time) -> {
          if (bytes < 0 || !Double.isFinite(time) || time <= 0) {
            throw new IllegalArgumentException(
                "a time of " + time + " s for " + bytes + " bytes is impossible");
          }
          seconds.put((double) bytes, time);
        });
    if (seconds.isEmpty()) {
      throw new IllegalArgumentException("no size has a time");
    }
  }

  public String source() {
    return source;
  }

  /**
   * Bytes a second at this size; empty outside the measured sizes. Between two of them it is the
   * time that is interpolated, which is exact for a latency plus a constant bandwidth.
   */
  OptionalDouble rate(double bytes) {
    Map.Entry<Double, Double> below = seconds.floorEntry(bytes);
    Map.Entry<Double, Double> above = seconds.ceilingEntry(bytes);
    if (below == null || above == null) {
      return OptionalDouble.empty();
    }
    double span = above.getKey() - below.getKey();
    double share = span == 0 ? 0 : (bytes - below.getKey()) / span;
    return OptionalDouble.of(
        bytes / (below.getValue() + share * (above.getValue() - below.getValue())));
  }
}
