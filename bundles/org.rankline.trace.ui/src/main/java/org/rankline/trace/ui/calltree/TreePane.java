package org.rankline.trace.ui.calltree;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.jface.viewers.TreeViewerColumn;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.jface.viewers.ViewerComparator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.ui.Access;

/** The call tree as a table, top-down or bottom-up. */
final class TreePane {
  /** No more matches of a filter are unfolded at once. */
  private static final int MOST_REVEALED = 40;

  private final TreeViewer viewer;
  private final ColumnWidths widths;
  private final Consumer<Row> fetch;
  private CallTree tree;
  private Row root;
  private Column sorted = Column.TOTAL;
  private boolean reversed;

  /** {@code fetch} is to get more children of a row, and {@code open} to show a row's source. */
  TreePane(Composite parent, Consumer<Row> fetch, Runnable open) {
    this.fetch = fetch;
    viewer = new TreeViewer(parent, SWT.FULL_SELECTION | SWT.H_SCROLL | SWT.V_SCROLL);
    viewer.setUseHashlookup(true);
    viewer.setContentProvider(new Rows());
    viewer.setComparator(new Order());
    viewer.getTree().setHeaderVisible(true);
    Access.name(viewer.getTree(), () -> "Call tree");
    ColumnViewerToolTipSupport.enableFor(viewer);
    Stream.of(Column.values()).forEach(this::addColumn);
    widths = new ColumnWidths(viewer.getTree());
    viewer.getTree().addListener(SWT.PaintItem, SpreadBar::paint);
    showOrder();
    viewer.getTree().addListener(SWT.Expand, event -> fetchFirst(event.item.getData()));
    viewer.addDoubleClickListener(
        event -> {
          if (viewer.getStructuredSelection().getFirstElement() instanceof Row.More more) {
            fetch.accept(more.parent());
          } else {
            open.run();
          }
        });
  }

  private void addColumn(Column column) {

    TreeViewerColumn added = new TreeViewerColumn(viewer, column.isText() ? SWT.LEFT : SWT.RIGHT);
    added.setLabelProvider(new Cell(column));
    added.getColumn().setText(column.title);
    added.getColumn().setToolTipText(column.hint);
    added.getColumn().setMoveable(column != Column.FUNCTION);
    added
        .getColumn()
        .addListener(
            SWT.Selection,
            event -> {
              reversed = sorted == column && !reversed;
              sorted = column;
              showOrder();
              viewer.refresh();
            });
  }

  private void showOrder() {
    viewer.getTree().setSortColumn(viewer.getTree().getColumn(sorted.ordinal()));
    viewer.getTree().setSortDirection(sorted.isText() == reversed ? SWT.DOWN : SWT.UP);
  }

  private void fetchFirst(Object expanded) {
    if (expanded instanceof Row row && row.children().isEmpty() && row.more() > 0) {
      fetch.accept(row);
    }
  }

  Control control() {
    return viewer.getTree();
  }

  /** Null if there is none. */
  Row selected() {
    return viewer.getStructuredSelection().getFirstElement() instanceof Row row ? row : null;
  }

  /** Sorts by the column that suits a new shape. */
  void sortFor(TreeShape shape) {
    sorted = shape.bottomUp() ? Column.OWN : Column.TOTAL;
    reversed = false;
    showOrder();
  }

  /** Shows other figures, with the same rows unfolded and selected as far as it has them. */
  void show(CallTree other) {
    Set<Object> expanded = Set.of(viewer.getExpandedElements());
    Row selected = selected();
    TreeItem top = topItem();
    Object first = top == null ? null : top.getData();
    viewer.getTree().setRedraw(false);
    replace(other);
    restore(root, expanded, selected);
    if (first != null && viewer.testFindItem(first) instanceof TreeItem item) {
      viewer.getTree().setTopItem(item);
    }
    viewer.getTree().setRedraw(true);
  }

  /** On GTK, {@link Tree#getTopItem} may give the selected item instead. */
  private TreeItem topItem() {
    Tree table = viewer.getTree();
    int y = table.getHeaderHeight() + table.getItemHeight() / 2;
    return table.getItem(new Point(table.getColumn(0).getWidth() - 2, y));
  }

  private void restore(Row parent, Set<Object> expanded, Row selected) {
    for (Row row : parent.children()) {
      if (row.equals(selected)) {
        viewer.setSelection(new StructuredSelection(row), false);
      }
      if (expanded.contains(row) && !row.children().isEmpty()) {
        viewer.setExpandedState(row, true);
        restore(row, expanded, selected);
      }
    }
  }

  /** Shows a tree of a new shape: unfolded to its filter's matches, or along the hot path. */
  void showAnew(CallTree other, TreeShape shape) {
    replace(other);
    if (shape.bottomUp()) {
      return;
    }
    List<Row> matches = new ArrayList<>();
    if (!shape.filter().isEmpty()) {
      collect(root, shape, matches);
    }
    matches.forEach(row -> viewer.expandToLevel(row, 0));
    select(matches.isEmpty() ? root.hotEnd() : matches.get(0));
  }

  private static void collect(Row parent, TreeShape shape, List<Row> matches) {
    for (Row row : parent.children()) {
      if (matches.size() == MOST_REVEALED) {
        return;
      } else if (shape.matches(row.node.step().procedure())) {
        matches.add(row);
      } else {
        collect(row, shape, matches);
      }
    }
  }

  private void replace(CallTree other) {
    viewer.setInput(null);
    tree = other;
    root = new Row(null, other.top());
    viewer.setInput(root);
    widths.show(other);
  }

  /** Unfolds the way on which most time is spent, from the selected row or the root. */
  void showHotPath() {
    Row selected = selected();
    select((selected == null || selected.children().isEmpty() ? root : selected).hotEnd());
  }

  /** Selects a row, with as many of its callers in view as there is room for. */
  private void select(Row row) {
    if (row == root) {
      return;
    }
    viewer.expandToLevel(row, row.children().isEmpty() ? 0 : 1);
    viewer.setSelection(new StructuredSelection(row), false);
    Tree table = viewer.getTree();
    List<TreeItem> above = new ArrayList<>();
    listUntil(table.getItems(), row, above);
    int rows = (table.getClientArea().height - table.getHeaderHeight()) / table.getItemHeight();
    table.setTopItem(above.get(Math.max(0, above.size() - Math.max(1, rows - 2))));
  }

  /** Lists the unfolded items up to and with the row's; returns whether it came to that. */
  private static boolean listUntil(TreeItem[] items, Row row, List<TreeItem> listed) {
    for (TreeItem item : items) {
      listed.add(item);
      if (row.equals(item.getData())
          || item.getExpanded() && listUntil(item.getItems(), row, listed)) {
        return true;
      }
    }
    return false;
  }

  /** Unfolds the selected row. */
  void expandSelected() {
    if (selected() != null) {
      viewer.setExpandedState(selected(), true);
      fetchFirst(selected());
    }
  }

  /** Adds a page of children to a row. */
  void append(Row parent, CallNode page) {
    parent.append(page);
    viewer.refresh(parent);
  }

  private static final class Rows implements ITreeContentProvider {
    @Override
    public Object[] getElements(Object input) {
      return getChildren(input);
    }

    @Override
    public Object[] getChildren(Object element) {
      List<Object> children = new ArrayList<>();
      if (element instanceof Row row) {
        children.addAll(row.children());
        children.addAll(row.more() > 0 ? List.of(new Row.More(row)) : List.of());
      }
      return children.toArray();
    }

    @Override
    public Object getParent(Object element) {
      return element instanceof Row row ? row.parent : ((Row.More) element).parent();
    }

    @Override
    public boolean hasChildren(Object element) {
      return element instanceof Row row && (row.more() > 0 || !row.children().isEmpty());
    }
  }

  private final class Order extends ViewerComparator {
    @Override
    public int compare(Viewer unused, Object one, Object other) {
      if (one instanceof Row first && other instanceof Row second) {
        int order = sorted.order().compare(first.node, second.node);
        return reversed ? -order : order;
      }
      return Boolean.compare(one instanceof Row.More, other instanceof Row.More);
    }
  }

  private final class Cell extends ColumnLabelProvider {
    private final Column column;

    Cell(Column column) {
      this.column = column;
    }

    @Override
    public String getText(Object element) {
      if (element instanceof Row.More more) {
        String text = String.format(Locale.ROOT, "%,d more…", more.parent().more());
        return column == Column.FUNCTION ? text : "";
      }
      return column.text(((Row) element).node, tree);
    }

    /** What is neither the user's code nor MPI is named in italics. */
    @Override
    public Font getFont(Object element) {
      boolean foreign =
          !(element instanceof Row row)
              || switch (row.node.step().procedure().kind()) {
                case SYSTEM, IDLE, TRACER, REST -> true;
                case PROGRAM, MPI, REGION -> false;
              };
      return foreign && column == Column.FUNCTION
          ? JFaceResources.getFontRegistry().getItalic(JFaceResources.DEFAULT_FONT)
          : null;
    }

    @Override
    public String getToolTipText(Object element) {
      return element instanceof Row row ? Hover.of(row.node, tree) : "Double-click to show them";
    }
  }
}
