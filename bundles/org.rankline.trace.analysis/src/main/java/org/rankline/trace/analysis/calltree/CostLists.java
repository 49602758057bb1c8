package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The figures by function and by line, wherever those were called from. */
final class CostLists {
  /** A line with less than this part of the time is not costly. */
  private static final int LEAST_LINE = 10_000;

  private CostLists() {}

  static List<FunctionCost> functions(PathSums sums) {
    Branches branches = new Branches(sums, TreeShape.BOTTOM_UP);
    return branches.children(branches.root()).stream()
        .map(each -> new FunctionCost(each.step.procedure(), branches.line(each), each.figures))
        .sorted(Comparator.comparingLong(cost -> -cost.figures().own()))
        .toList();
  }

  static LineCosts lines(PathSums sums, boolean atLeast) {
    int[] located =
        IntStream.range(1, sums.size())
            .filter(place -> sums.line(place) > 0 && !sums.procedure(place).file().isEmpty())
            .toArray();
    Map<String, Integer> files = new HashMap<>();
    IntUnaryOperator file =
        place -> files.computeIfAbsent(sums.procedure(place).file(), key -> files.size());
    Map<String, List<LineCost>> byFile = new TreeMap<>();
    for (int[] inFile : PathSums.group(located, file)) {
      for (int[] places : PathSums.group(inFile, sums::line)) {
        Figures figures = sums.figures(places);
        if (figures.weight() > 0 && figures.weight() >= sums.time() / LEAST_LINE) {
          Procedure dearest = dearest(sums, places);
          byFile
              .computeIfAbsent(dearest.file(), key -> new ArrayList<>())
              .add(new LineCost(sums.line(places[0]), dearest.name(), figures));
        }
      }
    }
    return new LineCosts(sums.time(), byFile, atLeast);
  }

  private static Procedure dearest(PathSums sums, int[] places) {
    int[] same =
        Collections.max(
            PathSums.group(places, sums::procedureNumber),
            Comparator.comparingLong(group -> sums.figures(group).total()));
    return sums.procedure(same[0]);
  }
}
