package org.rankline.trace.analysis.causes;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;

/** How much longer some timelines took than others in each gap, by the exact times alone. */
final class GapExcess {
  /** The gaps in which both took alike may hold this part of the excess together. */
  private static final double ALIKE = 0.05;

  private static final int MOST_PAIRED = 64;

  private final Map<Gaps.Gap, Double> differences = new HashMap<>();

  GapExcess(List<CodeProfile> late, List<CodeProfile> others) {
    late.forEach(profile -> add(profile, 1));
    others.forEach(profile -> add(profile, -1));
    differences.remove(CodeProfile.BESIDE);
    // Their samples would only add noise.
    double left = ALIKE * total();
    for (Gaps.Gap gap : sorted(Math::abs)) {
      left -= Math.abs(of(gap));
      if (left >= 0) {
        differences.remove(gap);
      }
    }
  }

  private void add(CodeProfile profile, int sign) {
    profile.parts.forEach((gap, part) -> differences.merge(gap, sign * part.exact, Double::sum));
  }

  private double of(Gaps.Gap gap) {
    return differences.getOrDefault(gap, 0.0);
  }

  private List<Gaps.Gap> sorted(DoubleUnaryOperator key) {
    return differences.keySet().stream()
        .sorted(
            Comparator.<Gaps.Gap>comparingDouble(gap -> key.applyAsDouble(of(gap)))
                .thenComparingInt(Gaps.Gap::site)
                .thenComparingInt(Gaps.Gap::category))
        .toList();
  }

  double total() {
    return differences.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** Those in which the two differ. */
  Set<Gaps.Gap> gaps() {
    return differences.keySet();
  }

  /**
   * Each gap's share of the excess. Ranks may do the same work before different calls, so what the
   * others have more of is first taken from the gap that is nearest to it in length.
   */
  Map<Gaps.Gap, Double> shares() {
    Map<Gaps.Gap, Double> more = new LinkedHashMap<>();
    List<Gaps.Gap> rising = sorted(nanos -> nanos);
    rising.stream().filter(gap -> of(gap) > 0).forEach(gap -> more.put(gap, of(gap)));
    for (Gaps.Gap gap : rising.subList(0, Math.min(MOST_PAIRED, rising.size()))) {
      for (double less = -of(gap); less > 0 && more.size() > 1; ) {
        double sought = less;
        Map.Entry<Gaps.Gap, Double> nearest =
            Collections.min(
                more.entrySet(),
                Comparator.comparingDouble(it -> Math.abs(it.getValue() - sought)));
        less -= nearest.getValue();
        nearest.setValue(-less);
        more.values().removeIf(nanos -> nanos <= 0);
      }
    }
    double largest = more.values().stream().mapToDouble(Double::doubleValue).max().orElse(0);
    more.values().removeIf(nanos -> nanos < ALIKE * largest);
    double sum = more.values().stream().mapToDouble(Double::doubleValue).sum();
    more.replaceAll((gap, nanos) -> nanos / sum);
    return more;
  }
}
