package org.rankline.bench.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.rankline.bench.Series;
import org.rankline.bench.Traffic;

/** Which table of one file is compared with which of another, and which are left over. */
public record Pairing(List<Pair> pairs, List<Series> onlyBase, List<Series> onlyOther) {
  /** The most tables of one file that are paired. */
  public static final int MAX_TABLES = 2000;

  /** A table and its baseline. */
  public record Pair(Series base, Series other) {}

  private record Key(String name, Traffic traffic, int pes) {
    static Key of(Series series) {
      return new Key(series.name().strip(), series.traffic(), series.pes().orElse(0));
    }

    boolean sameName(Key key) {
      return name.equalsIgnoreCase(key.name);
    }

    boolean samePattern(Key key) {
      return sameName(key) || traffic != Traffic.OTHER && traffic == key.traffic;
    }
  }

  /**
   * Pairs tables by title and ranks, then by pattern and ranks, then by pattern, each in file
   * order. Two lone tables are a pair unless they are known to be different patterns.
   */
  public static Pairing of(List<Series> base, List<Series> other) {
    List<Key> left = base.stream().map(Key::of).toList();
    List<Key> right = other.stream().map(Key::of).toList();
    boolean lone = base.size() == 1 && other.size() == 1;
    List<BiPredicate<Key, Key>> rules =
        List.of(
            (a, b) -> a.pes() == b.pes() && a.sameName(b),
            (a, b) -> a.pes() == b.pes() && a.samePattern(b),
            Key::samePattern,
            (a, b) -> lone && (a.traffic() == Traffic.OTHER || b.traffic() == Traffic.OTHER));
    Series[] partners = new Series[base.size()];
    boolean[] taken = new boolean[other.size()];
    for (BiPredicate<Key, Key> rule : rules) {
      for (int b = 0; b < partners.length; b++) {
        for (int o = 0; o < taken.length && partners[b] == null; o++) {
          if (!taken[o] && rule.test(left.get(b), right.get(o))) {
            partners[b] = other.get(o);
            taken[o] = true;
          }
        }
      }
    }
    List<Pair> pairs = new ArrayList<>();
    List<Series> onlyBase = new ArrayList<>();
    for (int b = 0; b < partners.length; b++) {
      if (partners[b] == null) {
        onlyBase.add(base.get(b));
      } else {
        pairs.add(new Pair(base.get(b), partners[b]));
      }
    }
    List<Series> onlyOther = new ArrayList<>();
    for (int o = 0; o < taken.length; o++) {
      if (!taken[o]) {
        onlyOther.add(other.get(o));
      }
    }
    return new Pairing(List.copyOf(pairs), List.copyOf(onlyBase), List.copyOf(onlyOther));
  }
}
