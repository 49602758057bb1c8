package org.rankline.trace.ui.calltree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.analysis.calltree.Step;

/** A row of the tree, with the children that have been fetched. Rows of one path are equal. */
final class Row {
  /** The last row under a parent that has more children; it stands for those. */
  record More(Row parent) {}

  /** Null for the root, which is not shown. */
  final Row parent;

  final CallNode node;
  final List<Step> path;
  private List<Row> children;
  private int more;

  Row(Row parent, CallNode node) {
    this.parent = parent;
    this.node = node;
    path =
        parent == null
            ? List.of()
            : Stream.concat(parent.path.stream(), Stream.of(node.step())).toList();
    more = node.more();
  }

  /** The weightiest first. */
  List<Row> children() {
    if (children == null) {
      children = new ArrayList<>();
      node.children().forEach(child -> children.add(new Row(this, child)));
    }
    return children;
  }

  int more() {
    return more;
  }

  /** Takes the next page of its children. */
  void append(CallNode page) {
    page.children().forEach(child -> children().add(new Row(this, child)));
    more = page.more();
  }

  /**
   * The last row of the way down on which each has the most time of its siblings. The system's code
   * at the end of that way is left out.
   */
  Row hotEnd() {
    Row end = this;
    Row kept = this;
    while (true) {
      Optional<Row> next =
          end.children().stream()
              .filter(child -> child.node.step().procedure().kind() != Procedure.Kind.REST)
              .max(Comparator.comparingLong(child -> child.node.figures().total()));
      if (next.isEmpty()
          || end != this && next.get().node.figures().total() < end.node.figures().own()) {
        return kept == this ? end : kept;
      }
      end = next.get();
      kept = end.node.step().procedure().kind() == Procedure.Kind.SYSTEM ? kept : end;
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Row row && path.equals(row.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
