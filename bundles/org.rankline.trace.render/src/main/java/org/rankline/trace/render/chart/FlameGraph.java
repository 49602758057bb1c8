package org.rankline.trace.render.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.analysis.calltree.Step;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/**
 * A call tree as rows of boxes, each as wide as its total time and above its callees. The callers
 * of the tree's top node come first, at full width.
 */
public final class FlameGraph {
  public static final int ROW = 20;
  private static final int MARGIN = 4;

  /** How many 256ths of the background a box takes on to step back. */
  private static final int FADED = 180;

  /**
   * A box.
   *
   * @param path from the root to it
   * @param node null for a caller of the top node
   */
  public record Box(List<Step> path, @Nullable CallNode node, int left, int right) {
    public int top() {
      return MARGIN + path.size() * ROW;
    }

    public Step step() {
      return path.isEmpty() ? new Step(Procedure.ALL, Step.WHOLE) : path.get(path.size() - 1);
    }
  }

  private final CallTree tree;
  private final int width;
  private final List<Box> boxes = new ArrayList<>();

  /** Lays a tree out in so many pixels. A node that is narrower than one is left out. */
  public FlameGraph(CallTree tree, int width) {
    this.tree = tree;
    this.width = width;
    int right = Math.max(MARGIN + 1, width - MARGIN);
    for (int depth = 0; depth < tree.path().size(); depth++) {
      boxes.add(new Box(tree.path().subList(0, depth), null, MARGIN, right));
    }
    long total = Math.max(1, tree.top().figures().total());
    place(tree.path(), tree.top(), MARGIN, (double) (right - MARGIN) / total);
  }

  private void place(List<Step> path, CallNode node, double left, double pixelsPerNano) {
    double right = left + node.figures().total() * pixelsPerNano;
    if (right - left < 1) {
      return;
    }
    boxes.add(new Box(path, node, (int) Math.round(left), (int) Math.round(right)));
    List<CallNode> children = new ArrayList<>(node.children());
    children.sort(Comparator.comparingLong(child -> -child.figures().total()));
    double next = left;
    for (CallNode child : children) {
      List<Step> longer = Stream.concat(path.stream(), Stream.of(child.step())).toList();
      place(longer, child, next, pixelsPerNano);
      next += child.figures().total() * pixelsPerNano;
    }
  }

  public int width() {
    return width;
  }

  public int height() {
    return boxes.stream().mapToInt(Box::top).max().orElse(0) + ROW + MARGIN;
  }

  /** Each comes before its callees, and after the boxes to its left. */
  public List<Box> boxes() {
    return Collections.unmodifiableList(boxes);
  }

  public Optional<Box> at(int x, int y) {
    return boxes.stream()
        .filter(box -> x >= box.left && x < box.right && y >= box.top() && y < box.top() + ROW)
        .findFirst();
  }

  /** Draws it, with all but the procedures that match the shape's filter faded, if it has one. */
  public void draw(Surface surface, ProcedureColors colors, TreeShape shape) {
    Theme theme = colors.theme();
    surface.fill(0, 0, width, height(), theme.background());
    Labels labels = new Labels();
    for (Box box : boxes) {
      Procedure procedure = box.step().procedure();
      boolean match = shape.matches(procedure);
      boolean faded = box.node == null || !shape.filter().isEmpty() && !match;
      int color = Colors.mix(colors.of(procedure), theme.background(), faded ? FADED : 0);
      int wide = Math.max(1, box.right - box.left - 1);
      surface.fill(box.left, box.top(), wide, ROW - 1, color);
      if (match) {
        surface.frame(box.left, box.top(), wide, ROW - 1, theme.accent());
      }
      int ink = faded ? theme.faint() : Colors.textOn(color);
      labels.add(label(surface, box), box.left, box.right, box.top(), box.top() + ROW - 1, ink);
    }
    Labels.draw(labels.toList(), surface);
  }

  /** The name with its share where both fit, and without its namespaces where it does not. */
  private String label(Surface surface, Box box) {
    String name = box.step().label();
    int room = box.right - box.left - 2 * MARGIN;
    if (box.node == null || room < ROW) {
      return name;
    }
    String full = name + "  " + Phrases.percent((double) box.node.figures().total() / tree.time());
    if (surface.width(full) <= room) {
      return full;
    }
    while (surface.width(name) > room && name.matches("\\w+::.+")) {
      name = name.substring(name.indexOf("::") + 2);
    }
    return name;
  }
}
