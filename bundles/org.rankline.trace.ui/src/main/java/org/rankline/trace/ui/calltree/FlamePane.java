package org.rankline.trace.ui.calltree;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.Step;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.chart.FlameGraph;
import org.rankline.trace.render.chart.FlameGraph.Box;
import org.rankline.trace.render.chart.ProcedureColors;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.GcSurface;

/** The flame graph, with a cursor that clicks and keys move. */
final class FlamePane {
  private final ScrolledComposite scroller;
  private final Canvas canvas;
  private final Supplier<Look> look;
  private final Consumer<List<Step>> zoom;
  private final Runnable open;
  private CallTree tree;
  private TreeShape shape = TreeShape.TOP_DOWN;
  private FlameGraph graph;
  private List<Step> cursor = List.of();

  /** {@code zoom} is to fetch the tree of a path, and {@code open} to show the cursor's source. */
  FlamePane(Composite parent, Supplier<Look> look, Consumer<List<Step>> zoom, Runnable open) {
    this.look = look;
    this.zoom = zoom;
    this.open = open;
    scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
    canvas = new Canvas(scroller, SWT.DOUBLE_BUFFERED);
    scroller.setContent(canvas);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.getVerticalBar().setIncrement(FlameGraph.ROW);
    canvas.addListener(SWT.Resize, event -> layOut());
    canvas.addListener(SWT.Paint, event -> paint(new GcSurface(event.gc)));
    canvas.addListener(SWT.MouseMove, this::hover);
    canvas.addListener(SWT.MouseDown, this::click);
    canvas.addListener(SWT.KeyDown, this::press);
    Access.admit(canvas, () -> "Flame graph. " + atCursor().map(this::describe).orElse(""));
  }

  Control control() {
    return scroller;
  }

  Canvas canvas() {
    return canvas;
  }

  void show(CallTree other) {
    tree = other;
    layOut();
  }

  /** Marks the procedures that have this in their names. */
  void mark(String filter) {
    if (!filter.equals(shape.filter())) {
      shape = new TreeShape(false, filter, Set.of());
      canvas.redraw();
    }
  }

  /** The node under the cursor, or null. */
  CallNode selected() {
    return atCursor().map(Box::node).orElse(null);
  }

  private Optional<Box> atCursor() {
    return graph == null
        ? Optional.empty()
        : graph.boxes().stream().filter(box -> box.path().equals(cursor)).findFirst();
  }

  private void layOut() {
    if (tree != null) {
      graph = new FlameGraph(tree, canvas.getSize().x);
      cursor = atCursor().isPresent() ? cursor : tree.path();
      scroller.setMinHeight(graph.height());
      canvas.redraw();
    }
  }

  private void paint(Surface surface) {
    Look now = look.get();
    if (graph == null || now == null) {
      return;
    }
    surface.fill(0, 0, canvas.getSize().x, canvas.getSize().y, now.theme().background());
    graph.draw(surface, new ProcedureColors(now), shape);
    if (canvas.isFocusControl()) {
      atCursor()
          .ifPresent(
              box ->
                  surface.frame(
                      box.left() - 1,
                      box.top() - 1,
                      box.right() - box.left() + 1,
                      FlameGraph.ROW + 1,
                      now.theme().text()));
    }
  }

  private void hover(Event event) {
    String text =
        graph == null ? null : graph.at(event.x, event.y).map(this::describe).orElse(null);
    if (!Objects.equals(text, canvas.getToolTipText())) {
      canvas.setToolTipText(text);
    }
  }

  private String describe(Box box) {
    return box.node() == null
        ? "Zoom out to " + box.step().label().replace("&", "&&")
        : Hover.of(box.node(), tree);
  }

  /** A box stays under the pointer when it is zoomed to, so a second click still means it. */
  private void click(Event event) {
    canvas.setFocus();
    if (graph == null) {
      return;
    }
    if (event.button == 1 && event.count == 2) {
      open.run();
      return;
    }
    Optional<Box> box = graph.at(event.x, event.y);
    box.ifPresent(this::moveTo);
    if (box.isPresent() && event.button == 1) {
      zoom.accept(cursor);
    }
  }

  private void press(Event event) {
    Box from = atCursor().orElse(null);
    if (from == null) {
      return;
    }
    int depth = cursor.size();
    List<Box> before = graph.boxes().subList(0, graph.boxes().indexOf(from));
    List<Box> after = graph.boxes().subList(before.size() + 1, graph.boxes().size());
    switch (event.keyCode) {
      case SWT.ARROW_UP -> row(before, depth - 1).reduce((a, b) -> b).ifPresent(this::moveTo);
      case SWT.ARROW_LEFT -> row(before, depth).reduce((a, b) -> b).ifPresent(this::moveTo);
      case SWT.ARROW_RIGHT -> row(after, depth).findFirst().ifPresent(this::moveTo);
      case SWT.ARROW_DOWN ->
          row(after, depth + 1)
              .filter(box -> box.left() < from.right())
              .findFirst()
              .ifPresent(this::moveTo);
      case SWT.SPACE -> zoom.accept(cursor);
      case SWT.ESC -> zoom.accept(List.of());
      case SWT.CR, SWT.KEYPAD_CR -> open.run();
      default -> {}
    }
  }

  private static Stream<Box> row(List<Box> boxes, int depth) {
    return boxes.stream().filter(box -> box.path().size() == depth);
  }

  private void moveTo(Box box) {
    cursor = box.path();
    int lowest = box.top() + FlameGraph.ROW - scroller.getClientArea().height;
    scroller.setOrigin(0, Math.min(box.top(), Math.max(lowest, scroller.getOrigin().y)));
    canvas.redraw();
  }
}
