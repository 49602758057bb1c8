package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;

/** The nodes of a tree of one shape, each worked out from its parent when it is wanted. */
final class Branches {
  private static final Comparator<Branch> WEIGHTIEST_FIRST =
      Comparator.comparingLong((Branch branch) -> -branch.figures.weight())
          .thenComparing(branch -> branch.step.procedure().name())
          .thenComparing(branch -> branch.step.procedure().file())
          .thenComparingInt(branch -> branch.step.line());

  /** A node: the call paths that it stands for. */
  static final class Branch {
    final Step step;

    /** The places whose figures it has, ascending. */
    final int[] origins;

    /** For each of those, the place of this node's procedure: itself, or bottom-up a caller. */
    final int[] places;

    final Figures figures;

    private Branch(Step step, int[] origins, int[] places, Figures figures) {
      this.step = step;
      this.origins = origins;
      this.places = places;
      this.figures = figures;
    }
  }

  private final PathSums sums;
  private final TreeShape shape;

  /** The places that pass the filter. */
  private final BitSet passing = new BitSet();

  Branches(PathSums sums, TreeShape shape) {
    this.sums = sums;
    this.shape = shape;
    if (shape.filter().isEmpty()) {
      passing.set(0, sums.size());
      return;
    }
    Map<Integer, Boolean> matches = new HashMap<>();
    for (int place = 1; place < sums.size(); place++) {
      Procedure procedure = sums.procedure(place);
      if (!passing.get(place)
          && matches.computeIfAbsent(
              sums.procedureNumber(place), key -> shape.matches(procedure))) {
        pass(place);
      }
    }
  }

  private void pass(int match) {
    if (shape.bottomUp()) {
      passing.set(match);
      return;
    }
    passing.set(match, sums.end(match));
    for (int above = sums.parent(match); !passing.get(above); above = sums.parent(above)) {
      passing.set(above);
    }
  }

  Branch root() {
    int[] root = {0};
    return new Branch(new Step(Procedure.ALL, Step.WHOLE), root, root, sums.figures(root));
  }

  /** The weightiest first. */
  List<Branch> children(Branch parent) {
    if (!parent.step.isLine() && shape.unfolded().contains(parent.step.procedure())) {
      return split(parent.origins, parent.places, true);
    }
    if (shape.bottomUp() && parent.places[0] != 0) {
      int[] called =
          IntStream.range(0, parent.places.length)
              .filter(i -> sums.parent(parent.places[i]) != 0)
              .toArray();
      return split(
          pick(called, i -> parent.origins[i]),
          pick(called, i -> sums.parent(parent.places[i])),
          false);
    }
    int[] below = shape.bottomUp() ? IntStream.range(1, sums.size()).toArray() : callees(parent);
    return split(below, below, false);
  }

  /** As {@link CallNode#place}. */
  CodePlace place(Branch branch) {
    Procedure own = branch.step.procedure();
    if (!branch.step.isLine() && !isUsers(own)) {
      int[] callers = pick(branch.places, this::usersCaller);
      int[] called = IntStream.range(0, callers.length).filter(i -> callers[i] != 0).toArray();
      List<Branch> byCaller =
          split(pick(called, i -> branch.origins[i]), pick(called, i -> callers[i]), false);
      if (!byCaller.isEmpty()) {
        return place(byCaller.get(0));
      }
    }
    return new CodePlace(own.name(), own.module(), new SourceLine(own.file(), line(branch)));
  }

  private static boolean isUsers(Procedure procedure) {
    return procedure.kind() == Procedure.Kind.PROGRAM || procedure.kind() == Procedure.Kind.REGION;
  }

  /** The nearest place above that is the user's own code; 0 if none is. */
  private int usersCaller(int place) {
    int above = sums.parent(place);
    while (above != 0 && !isUsers(sums.procedure(above))) {
      above = sums.parent(above);
    }
    return above;
  }

  /** The line of the node's procedure that costs most, or that makes its dearest call. */
  int line(Branch branch) {
    if (branch.step.isLine()) {
      return branch.step.line();
    }
    if (Arrays.equals(branch.origins, branch.places)) {
      return sums.dearestLine(branch.origins, branch.figures);
    }
    return split(branch.origins, branch.places, true).stream()
        .mapToInt(part -> part.step.line())
        .filter(line -> line > 0)
        .findFirst()
        .orElse(0);
  }

  private int[] callees(Branch parent) {
    IntStream.Builder callees = IntStream.builder();
    for (int place : parent.places) {
      for (int child = place + 1; child < sums.end(place); child = sums.end(child)) {
        callees.add(child);
      }
    }
    return callees.build().toArray();
  }

  private List<Branch> split(int[] origins, int[] places, boolean byLine) {
    List<Branch> parts = new ArrayList<>();
    int[] all = IntStream.range(0, places.length).toArray();
    IntUnaryOperator key = i -> byLine ? sums.line(places[i]) : sums.procedureNumber(places[i]);
    for (int[] group : PathSums.group(all, key)) {
      int[] own = pick(group, i -> origins[i]);
      Figures figures = sums.figures(own);
      if ((figures.weight() > 0 || figures.calls() > 0 || figures.waiting() > 0)
          && Arrays.stream(own).anyMatch(passing::get)) {
        int first = places[group[0]];
        Step step = new Step(sums.procedure(first), byLine ? sums.line(first) : Step.WHOLE);
        parts.add(new Branch(step, own, pick(group, i -> places[i]), figures));
      }
    }
    parts.sort(WEIGHTIEST_FIRST);
    return parts;
  }

  private static int[] pick(int[] indices, IntUnaryOperator value) {
    int[] values = new int[indices.length];
    Arrays.setAll(values, i -> value.applyAsInt(indices[i]));
    return values;
  }
}
