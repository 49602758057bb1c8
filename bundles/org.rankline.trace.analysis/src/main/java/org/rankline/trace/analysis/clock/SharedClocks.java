package org.rankline.trace.analysis.clock;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.rankline.trace.model.Overview;

/** Gives each timeline the number of its clock, from 0 in the order of the lowest ranks. */
final class SharedClocks {
  private SharedClocks() {}

  /** Processes share a clock where the trace says so. */
  static int[] declared(Overview overview) {
    return numbered(overview, overview::clock);
  }

  /** Those of one host share one too. */
  static int[] byHost(Overview overview) {
    Map<Integer, String> hosts = new HashMap<>();
    for (int i = 0; i < overview.timelines().size(); i++) {
      hosts.putIfAbsent(overview.timelines().get(i).process(), overview.tracks().get(i).host());
    }
    return numbered(
        overview,
        process -> {
          int clock = overview.clock(process);
          String host = hosts.getOrDefault(clock, "");
          return host.isEmpty() ? clock : host;
        });
  }

  private static int[] numbered(Overview overview, IntFunction<Object> clockOfProcess) {
    Map<Object, Integer> numbers = new HashMap<>();
    return overview.timelines().stream()
        .map(timeline -> clockOfProcess.apply(timeline.process()))
        .mapToInt(clock -> numbers.computeIfAbsent(clock, unused -> numbers.size()))
        .toArray();
  }
}
