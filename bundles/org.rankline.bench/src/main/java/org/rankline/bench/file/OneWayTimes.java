package org.rankline.bench.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.bench.Traffic;

/**
 * How long one message takes from its send to its receive, which only a ping-pong tells.
 *
 * @param source what was measured, in words for the user
 * @param seconds by size in bytes; never empty, and each above 0
 */
public record OneWayTimes(String source, Map<Long, Double> seconds) {
  /**
   * Reads the first ping-pong of any {@link org.rankline.bench.SeriesFile}: its median times, or
   * its means if it has no medians.
   */
  public static OneWayTimes read(Path file) throws IOException {
    for (Series series : SeriesFiles.read(file)) {
      boolean median = series.points().stream().allMatch(at -> at.time().median().isPresent());
      Map<Long, Double> seconds = new HashMap<>();
      for (Point point : series.oneWay().points()) {
        OptionalDouble micros = median ? point.time().median() : point.time().mean();
        if (point.bytes() >= 0 && micros.orElse(0) * 1e-6 > 0) {
          seconds.put(point.bytes(), micros.getAsDouble() * 1e-6);
        }
      }
      if (series.traffic() == Traffic.PING_PONG && !seconds.isEmpty()) {
        String source = " one-way ping-pong time in " + file.getFileName();
        return new OneWayTimes((median ? "median" : "mean") + source, Map.copyOf(seconds));
      }
    }
    throw new IOException(file + ": has no ping-pong, the only pattern that times single messages");
  }
}
