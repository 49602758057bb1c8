package org.rankline.trace.ui.calltree;

import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/** The columns of the tree. */
enum Column {
  FUNCTION("Function", 36, "A function, an MPI call or a region"),
  TOTAL("Total", 16, "Its time with all that it calls, summed over the ranks"),
  SHARE("Share", 7, "Its total, as a part of all ranks' time"),
  OWN("Own", 16, "Its time without what it calls"),
  WAITING("Waiting", 10, "How long it, and what it calls, waited for other ranks"),
  CAUSED("Caused", 12, "The waiting that began with its work, or that of what it calls"),
  SPREAD(
      "Over ranks",
      25,
      "A rank's total: strong up to the least, pale up to the most, with a mark at the mean"),
  CALLS("Calls", 8, "How often an MPI call or a region was entered"),
  SOURCE("Source", 18, "Its dearest line, or the line that calls it");

  final String title;
  final int letters;
  final String hint;

  Column(String title, int letters, String hint) {
    this.title = title;
    this.letters = letters;
    this.hint = hint;
  }

  boolean isText() {
    return this == FUNCTION || this == SOURCE;
  }

  String text(CallNode node, CallTree tree) {
    Figures figures = node.figures();
    return switch (this) {
      case FUNCTION -> node.step().label();
      case TOTAL -> bound(node, tree) + estimate(figures.total(), figures.totalMargin());
      case SHARE -> share((double) figures.total() / Math.max(1, tree.time()));
      case OWN ->
          (figures.own() > 0 ? bound(node, tree) : "")
              + estimate(figures.own(), figures.ownMargin());
      case WAITING -> estimate(figures.waiting(), 0);
      case CAUSED ->
          (figures.caused() > 0 && figures.samples() > 0 ? "≈ " : "")
              + estimate(figures.caused(), 0);
      case SPREAD -> Times.duration(node.spread().most()) + ", rank " + node.spread().mostProcess();
      case CALLS -> figures.calls() == 0 ? "" : String.format(Locale.ROOT, "%,d", figures.calls());
      case SOURCE -> source(node);
    };
  }

  /** Names ascend, and figures descend. */
  Comparator<CallNode> order() {
    return switch (this) {
      case FUNCTION ->
          Comparator.comparing(
                  (CallNode node) -> node.step().procedure().name(), String.CASE_INSENSITIVE_ORDER)
              .thenComparingInt(node -> node.step().line());
      case TOTAL, SHARE -> falling(node -> node.figures().total());
      case OWN -> falling(node -> node.figures().own());
      case WAITING -> falling(node -> node.figures().waiting());
      case CAUSED -> falling(node -> node.figures().caused());
      case SPREAD -> falling(node -> node.spread().most() - node.spread().mean());
      case CALLS -> falling(node -> node.figures().calls());
      case SOURCE ->
          Comparator.comparing((CallNode node) -> fileName(node.place().source().file()))
              .thenComparingInt(node -> node.place().source().line());
    };
  }

  private static Comparator<CallNode> falling(ToLongFunction<CallNode> figure) {
    return Comparator.comparingLong(figure).reversed();
  }

  /** The sign before a time that is only a lower bound; else empty. */
  static String bound(CallNode node, CallTree tree) {
    boolean atLeast = tree.atLeast().contains(node.step().procedure().kind());
    return atLeast && node.figures().total() > 0 ? "≥ " : "";
  }

  private static String share(double part) {
    return part > 0 && part < 0.001 ? "<0.1%" : Phrases.percent(part);
  }

  private static String estimate(long nanos, long margin) {
    return nanos == 0 ? "" : Phrases.estimate(nanos, margin);
  }

  private static String source(CallNode node) {
    SourceLine source = node.place().source();
    return source.file().isEmpty() ? node.step().procedure().module() : fileName(source.toString());
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
