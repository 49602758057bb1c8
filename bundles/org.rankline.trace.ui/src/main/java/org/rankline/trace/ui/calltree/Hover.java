package org.rankline.trace.ui.calltree;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.analysis.calltree.Spread;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/** All that is known of a node, in a few lines. */
final class Hover {
  private Hover() {}

  static String of(CallNode node, CallTree tree) {
    Procedure procedure = node.step().procedure();
    Figures figures = node.figures();
    List<String> lines = new ArrayList<>();
    lines.add(
        procedure.name()
            + (node.step().isLine() ? ", " + node.step().label() : "")
            + (procedure.module().isEmpty() ? "" : " in " + procedure.module()));
    CodePlace place = node.place();
    if (!place.function().equals(procedure.name())) {
      lines.add("Called from " + place);
    } else if (!place.source().file().isEmpty()) {
      lines.add(place.source().toString());
    }
    lines.add(
        "Total: "
            + Column.bound(node, tree)
            + estimate(figures.total(), figures.totalMargin())
            + ", "
            + Column.SHARE.text(node, tree)
            + " of all");
    if (figures.own() != figures.total()) {
      lines.add("Own: " + Column.bound(node, tree) + estimate(figures.own(), figures.ownMargin()));
    }
    if (figures.mpi() > 0 && figures.mpi() != figures.total()) {
      lines.add("In MPI: " + Times.duration(figures.mpi()));
    }
    if (figures.waiting() > 0) {
      lines.add("Waiting: " + Column.WAITING.text(node, tree));
    }
    if (figures.caused() > 0) {
      lines.add("Waiting caused: " + Column.CAUSED.text(node, tree));
    }
    if (tree.ranks() > 1) {
      lines.add(spread(node.spread()));
    }
    if (figures.samples() > 0) {
      lines.add(
          "From " + Phrases.counted(figures.samples(), "sample", "samples") + "; ± is at 95%");
    } else if (figures.calls() > 0) {
      lines.add(Phrases.counted(figures.calls(), "call", "calls") + ", timed exactly");
    }
    return String.join("\n", lines).replace("&", "&&");
  }

  private static String spread(Spread spread) {
    return String.format(
        Locale.ROOT,
        "Least %s (rank %d), mean %s, most %s (rank %d)",
        Times.duration(spread.least()),
        spread.leastProcess(),
        Times.duration(spread.mean()),
        Times.duration(spread.most()),
        spread.mostProcess());
  }

  private static String estimate(long nanos, long margin) {
    return Times.duration(nanos) + (margin == 0 ? "" : " ± " + Times.duration(margin));
  }
}
