package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.analysis.text.Phrases;

/** Some world ranks, ascending. Immutable, so that thousands who wait for them can share one. */
public final class RankSet {
  public static final RankSet NONE = of();

  private static final int MOST_RUNS = 4;
  private static final int LEAST_STRIDED = 5;

  private final int[] ranks;
  private final int hash;

  private RankSet(int[] ranks) {
    this.ranks = ranks;
    hash = Arrays.hashCode(ranks);
  }

  /** These, without the negative numbers that stand for unknown ranks. */
  public static RankSet of(IntStream ranks) {
    return new RankSet(ranks.filter(rank -> rank >= 0).sorted().distinct().toArray());
  }

  static RankSet of(int... ranks) {
    return of(IntStream.of(ranks));
  }

  public int size() {
    return ranks.length;
  }

  public boolean isEmpty() {
    return ranks.length == 0;
  }

  public int get(int index) {
    return ranks[index];
  }

  public boolean contains(int rank) {
    return Arrays.binarySearch(ranks, rank) >= 0;
  }

  public IntStream stream() {
    return IntStream.of(ranks);
  }

  /** The form of a verb that goes with them. */
  String verb(String one, String several) {
    return ranks.length == 1 ? one : several;
  }

  /** All of them, such as {@code 0-3,8}. */
  public String list() {
    return String.join(",", runs());
  }

  private List<String> runs() {
    List<String> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < ranks.length; from = to++) {
      while (to < ranks.length && ranks[to] == ranks[to - 1] + 1) {
        to++;
      }
      runs.add(ranks[from] + (to - from == 1 ? "" : "-" + ranks[to - 1]));
    }
    return runs;
  }

  /** Such as "rank 3", "ranks 0, 2, ..., 98" or "212 ranks (3, 9-11, ...)". */
  public String words() {
    List<String> runs = runs();
    if (runs.size() <= MOST_RUNS) {
      return verb("rank ", "ranks ") + String.join(", ", runs);
    }
    int step = ranks[1] - ranks[0];
    if (ranks.length >= LEAST_STRIDED
        && IntStream.range(1, ranks.length).allMatch(i -> ranks[i] - ranks[i - 1] == step)) {
      return "ranks " + ranks[0] + ", " + ranks[1] + ", ..., " + ranks[ranks.length - 1];
    }
    return Phrases.counted(ranks.length, "rank", "ranks")
        + " ("
        + String.join(", ", runs.subList(0, MOST_RUNS - 1))
        + ", ...)";
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RankSet that && hash == that.hash && Arrays.equals(ranks, that.ranks);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return list();
  }
}
