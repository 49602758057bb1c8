package org.rankline.trace.formats.recording.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.model.TimeRange;

/**
 * Brings the hosts' clocks into line, and makes the first rank's start the time zero. The hosts'
 * dates are the first guess. It stands unless it has a rank leave one of the run's first barriers
 * before another has entered it.
 */
public final class Clocks {
  /** How many of a rank's meetings are used: few, so that the clocks do not drift among them. */
  public static final int MEETINGS = 64;

  /** No clock reads more, in nanoseconds: 31 years. Sums of a few such readings fit the index. */
  public static final long LATEST = 1_000_000_000_000_000_000L;

  private final Map<Long, Long> offsets = new HashMap<>();
  private final long date;
  private long uncertainty;

  private Clocks(long date) {
    this.date = date;
  }

  /** Whether the ranks' meetings are of any use. */
  public static boolean areSeveral(List<Rank> ranks) {
    return ranks.stream().map(rank -> rank.clock.id).distinct().limit(2).count() > 1;
  }

  /**
   * Sets each rank's offset.
   *
   * @return by how many nanoseconds two clocks of a world may still differ; {@link Long#MAX_VALUE}
   *     if nothing but the dates tells
   */
  public static long align(List<World> worlds) {
    Clocks clocks = new Clocks(worlds.get(0).ranks().get(0).header().date());
    worlds.forEach(clocks::align);
    List<Rank> ranks = worlds.stream().flatMap(world -> world.ranks().stream()).toList();
    long zero =
        ranks.stream().mapToLong(rank -> rank.clock.inTrace(rank.clock.started)).min().orElse(0);
    ranks.forEach(rank -> rank.clock.offset -= zero);
    return clocks.uncertainty;
  }

  private void align(World world) {
    Map<Long, List<Rank>> byClock = new LinkedHashMap<>();
    for (Rank rank : world.ranks()) {
      rank.clock.id.ifPresent(id -> byClock.computeIfAbsent(id, k -> new ArrayList<>()).add(rank));
    }
    if (byClock.isEmpty()) {
      return;
    }
    long reference =
        byClock.keySet().stream()
            .filter(offsets::containsKey)
            .findFirst()
            .orElse(byClock.keySet().iterator().next());
    List<Rank> settled = byClock.getOrDefault(reference, List.of());
    long base = offsets.computeIfAbsent(reference, id -> byDate(settled.get(0)));
    long[][] common = common(settled);
    byClock.forEach(
        (id, ranks) -> {
          long offset =
              offsets.computeIfAbsent(
                  id, k -> base + within(byDate(ranks.get(0)) - base, common, common(ranks)));
          ranks.forEach(rank -> rank.clock.offset = offset);
        });
  }

  private long byDate(Rank rank) {
    return Math.max(-LATEST, Math.min(rank.header().date() - date, LATEST)) - rank.clock.started;
  }

  /** For each meeting, the last entry and the first exit among ranks of one clock. */
  private static long[][] common(List<Rank> ranks) {
    int count = ranks.stream().mapToInt(rank -> rank.clock.meetings.size()).max().orElse(0);
    long[][] common = new long[count][];
    for (Rank rank : ranks) {
      for (int i = 0; i < rank.clock.meetings.size(); i++) {
        TimeRange call = rank.clock.meetings.get(i);
        common[i] =
            common[i] == null
                ? new long[] {call.from(), call.to()}
                : new long[] {
                  Math.max(common[i][0], call.from()), Math.min(common[i][1], call.to())
                };
      }
    }
    return common;
  }

  private long within(long guess, long[][] reference, long[][] own) {
    int count = Math.min(reference.length, own.length);
    if (count == 0) {
      uncertainty = Long.MAX_VALUE;
      return guess;
    }
    long least = Long.MIN_VALUE;
    long most = Long.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.max(least, reference[i][0] - own[i][1]);
      most = Math.min(most, reference[i][1] - own[i][0]);
    }
    uncertainty = Math.max(uncertainty, Math.abs(most - least));
    if (least <= guess && guess <= most) {
      return guess;
    }
    // The dates are wrong. Ranks leave a barrier at much the same time, whenever they entered it.
    long[] exits = new long[count];
    for (int i = 0; i < count; i++) {
      exits[i] = reference[i][1] - own[i][1];
    }
    Arrays.sort(exits);
    return Math.max(Math.min(least, most), Math.min(exits[count / 2], Math.max(least, most)));
  }
}
