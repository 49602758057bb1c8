package org.rankline.bench.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.bench.Measure;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/**
 * Which table of one file is compared with which of another, and which are left over. Tables are
 * paired by what they measure; their order in the files decides nothing.
 */
public record Pairing(List<Pair> pairs, List<Series> onlyBase, List<Series> onlyOther) {
  /** The most tables of one file that are paired. */
  public static final int MAX_TABLES = 2000;

  /** A table and its baseline. */
  public record Pair(Series base, Series other) {}

  /**
   * Pairs the tables of one program with equal settings, and then those whose measures match
   * without doubt. Every table must have a row.
   */
  public static Pairing of(List<Series> base, List<Series> other) {
    Pairer pairer = new Pairer();
    pairer.pairEqual(base, other, s -> List.of(s.source(), s.measure(), firstSize(s)), true);
    pairer.pairEqual(base, other, s -> List.of(s.source(), s.measure()), false);
    pairer.pairMatching(base, other);
    List<Pair> pairs =
        other.stream()
            .filter(pairer.baselines::containsKey)
            .map(table -> new Pair(pairer.baselines.get(table), table))
            .toList();
    return new Pairing(pairs, pairer.freeBase(base), pairer.freeOther(other));
  }

  private static long firstSize(Series series) {
    return series.points().get(0).bytes();
  }

  /** Goes by identity, since a file may hold two equal tables. */
  private static final class Pairer {
    private final Map<Series, Series> baselines = new IdentityHashMap<>();
    private final Set<Series> used = Collections.newSetFromMap(new IdentityHashMap<>());

    List<Series> freeBase(List<Series> base) {
      return base.stream().filter(table -> !used.contains(table)).toList();
    }

    List<Series> freeOther(List<Series> other) {
      return other.stream().filter(table -> !baselines.containsKey(table)).toList();
    }

    void pairEqual(
        List<Series> base, List<Series> other, Function<Series, List<?>> key, boolean sameCount) {
      Map<List<?>, List<Series>> after =
          freeOther(other).stream().collect(Collectors.groupingBy(key));
      freeBase(base).stream()
          .collect(Collectors.groupingBy(key))
          .forEach(
              (shared, before) -> {
                List<Series> partners = after.getOrDefault(shared, List.of());
                if (sameCount ? partners.size() == before.size() : !partners.isEmpty()) {
                  pairRepeats(before, partners);
                }
              });
    }

    /** A table that does not state its ranks, say, is left alone if it fits two that do. */
    void pairMatching(List<Series> base, List<Series> other) {
      for (Measure measure : freeBase(base).stream().map(Series::measure).distinct().toList()) {
        List<Series> after = matching(freeOther(other), measure);
        if (!after.isEmpty() && alike(after)) {
          List<Series> before = matching(freeBase(base), after.get(0).measure());
          if (!before.isEmpty() && alike(Stream.concat(before.stream(), after.stream()).toList())) {
            pairRepeats(before, after);
          }
        }
      }
    }

    private static List<Series> matching(List<Series> tables, Measure measure) {
      return tables.stream().filter(table -> table.measure().matches(measure)).toList();
    }

    private static boolean alike(List<Series> tables) {
      List<Measure> measures = tables.stream().map(Series::measure).distinct().toList();
      return measures.stream().allMatch(one -> measures.stream().allMatch(one::matches));
    }

    /**
     * Nothing tells repeats of a measurement apart, so the slowest is set against the slowest, and
     * so on. Further ones of the new run are set against the slowest too.
     */
    private void pairRepeats(List<Series> base, List<Series> other) {
      List<Series> before = slowestFirst(base);
      List<Series> after = slowestFirst(other);
      int surplus = Math.max(0, after.size() - before.size());
      for (int i = 0; i < after.size(); i++) {
        Series baseline = before.get(Math.max(0, i - surplus));
        baselines.put(after.get(i), baseline);
        used.add(baseline);
      }
    }

    private static List<Series> slowestFirst(List<Series> repeats) {
      Map<Long, Long> tablesBySize =
          repeats.stream()
              .flatMap(table -> table.points().stream().map(Point::bytes).distinct())
              .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
      Map<Series, Double> slowness = new IdentityHashMap<>();
      for (Series table : repeats) {
        slowness.put(
            table,
            table.oneWay().points().stream()
                .filter(point -> tablesBySize.get(point.bytes()) == repeats.size())
                .mapToDouble(point -> Math.log(Comparison.slowness(point, table.raw())))
                .filter(Double::isFinite)
                .sum());
      }
      List<Series> sorted = new ArrayList<>(repeats);
      sorted.sort(
          Comparator.<Series, Double>comparing(slowness::get)
              .reversed()
              .thenComparingLong(Pairing::firstSize));
      return sorted;
    }
  }
}
