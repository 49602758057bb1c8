package org.rankline.bench.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.rankline.bench.Row;
import org.rankline.bench.Statistics.Spread;

/** Finds the reasons why a run's figures may mislead. */
final class Warnings {
  private static final int WIDE_PERCENT = 25;

  private Warnings() {}

  /**
   * The warnings, for the user.
   *
   * @param machineCores of the one machine that was to run all ranks; 0 if they could run elsewhere
   * @param cores what each rank may run on
   */
  static List<String> of(int machineCores, List<String> hosts, List<String> cores, List<Row> rows) {
    List<String> warnings = new ArrayList<>();
    if (machineCores == 0 && Set.copyOf(hosts).size() == 1) {
      warnings.add(
          "All ranks ran on "
              + hosts.get(0)
              + ", so the figures are of its memory, not of the network.");
    }
    Optional<String> crowd =
        machineCores > 0 && hosts.size() > machineCores
            ? Optional.of(share(hosts.size(), machineCores))
            : crowd(hosts, cores);
    crowd.ifPresent(who -> warnings.add(who + ", so the times include waiting for a core."));
    List<String> wide =
        rows.stream().filter(Warnings::isWide).map(row -> Sizes.abbreviate(row.bytes())).toList();
    if (!wide.isEmpty()) {
      warnings.add(
          "The spread is wide at "
              + (wide.size() == 1 ? "size " : "sizes ")
              + String.join(", ", wide)
              + ": the deviation of the times is over "
              + WIDE_PERCENT
              + "% of their mean. Use idle nodes, or more iterations.");
    }
    return warnings;
  }

  private static boolean isWide(Row row) {
    Spread time = row.aggregate().time();
    return 100 * time.deviation() > WIDE_PERCENT * time.average();
  }

  /** The first set of cores that has more ranks confined to it than it has cores. */
  private static Optional<String> crowd(List<String> hosts, List<String> cores) {
    if (cores.size() != hosts.size()) {
      return Optional.empty();
    }
    Map<String, Map<BitSet, Integer>> ranks = new LinkedHashMap<>();
    for (int rank = 0; rank < hosts.size(); rank++) {
      if (!cores.get(rank).isEmpty()) {
        ranks
            .computeIfAbsent(hosts.get(rank), host -> new LinkedHashMap<>())
            .merge(parse(cores.get(rank)), 1, Integer::sum);
      }
    }
    for (Map.Entry<String, Map<BitSet, Integer>> host : ranks.entrySet()) {
      List<BitSet> sets = new ArrayList<>(host.getValue().keySet());
      BitSet union = new BitSet();
      sets.forEach(union::or);
      sets.add(union);
      for (BitSet set : sets) {
        int confined = confinedTo(set, host.getValue());
        if (confined > set.cardinality()) {
          return Optional.of(share(confined, set.cardinality()) + " on " + host.getKey());
        }
      }
    }
    return Optional.empty();
  }

  private static int confinedTo(BitSet set, Map<BitSet, Integer> ranks) {
    return ranks.entrySet().stream()
        .filter(entry -> entry.getKey().stream().allMatch(set::get))
        .mapToInt(Map.Entry::getValue)
        .sum();
  }

  private static BitSet parse(String list) {
    BitSet set = new BitSet();
    for (String range : list.split(",")) {
      String[] ends = range.split("-");
      set.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
    }
    return set;
  }

  private static String share(int ranks, int cores) {
    return ranks + " ranks share " + (cores == 1 ? "a core" : cores + " cores");
  }
}
