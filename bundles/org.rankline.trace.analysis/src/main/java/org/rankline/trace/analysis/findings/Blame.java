package org.rankline.trace.analysis.findings;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.WaitTotals.Share;

/** Words for who waited, and for whom. All lists of shares have the largest first. */
final class Blame {
  /** A rank is named if its part is at least this much of the largest. */
  static final double NAMED = 0.25;

  /** A part that stands for the whole. */
  static final double MOST = 0.7;

  private Blame() {}

  /** Those worth naming. */
  static List<Share> large(List<Share> shares) {
    return shares.stream().filter(share -> share.nanos() >= NAMED * shares.get(0).nanos()).toList();
  }

  static String ranks(List<Share> shares) {
    return Phrases.ranks(shares.stream().mapToInt(Share::process));
  }

  static long sum(List<Share> shares) {
    return shares.stream().mapToLong(Share::nanos).sum();
  }

  /** Those worth naming, or all if those leave too much out. */
  static List<Share> chief(List<Share> shares) {
    List<Share> large = large(shares);
    return sum(large) >= MOST * sum(shares) ? large : shares;
  }

  /** Such as "rank 0", "each other", or "each other, 40% of it for rank 3". */
  static String causes(List<Share> victims, List<Share> causes) {
    Set<Integer> waiting = victims.stream().map(Share::process).collect(Collectors.toSet());
    List<Share> others = causes.stream().filter(s -> !waiting.contains(s.process())).toList();
    double all = sum(causes);
    if (sum(others) >= MOST * all) {
      List<Share> named = chief(others);
      return ranks(named) + foremost(others.get(0), named.size(), all);
    }
    String mutual = victims.size() == 1 ? "its own threads" : "each other";
    return sum(others) > (1 - MOST) * all
        ? mutual + " and " + ranks(chief(others))
        : mutual + foremost(causes.get(0), victims.size(), all);
  }

  /** Singles out one of so many ranks only if it has twice an even part, and a large one. */
  private static String foremost(Share first, int among, double all) {
    double part = first.nanos() / all;
    return part >= NAMED && part * among >= 2 && among > 2
        ? ", %s of it for rank %d".formatted(Phrases.percent(part), first.process())
        : "";
  }
}
