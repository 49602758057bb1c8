package org.rankline.trace.ui.comparison;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;
import org.rankline.trace.analysis.compare.Change;
import org.rankline.trace.analysis.compare.Comparison.Section;
import org.rankline.trace.analysis.text.Phrases;

/** Lists changes under their headings. */
final class ChangeTree {
  private static final int PADDING = 6;
  private static final int WIDEST = 340;
  private static final int MOST_ROWS = 1000;

  /** A section with places shows so many rows, and folds the rest. */
  private static final int FIRST_ROWS = 10;

  private static final int CHANGE = 3;
  private static final int[] CHANGE_FIRST = {0, CHANGE, 4, 1, 2};

  /** GTK packs a column without the indent of its rows. */
  private static final int INDENT = 48;

  private final Tree tree;

  /**
   * A tree with a column of names, and so many of a change's figures. A double click or Enter opens
   * a change.
   */
  ChangeTree(Composite parent, int figures, Consumer<Change> opener) {
    tree = new Tree(parent, SWT.FULL_SELECTION | SWT.BORDER);
    tree.setHeaderVisible(true);
    new TreeColumn(tree, SWT.LEFT).setText("Name");
    for (String title : Change.HEADINGS.subList(0, figures)) {
      new TreeColumn(tree, SWT.RIGHT).setText(title);
    }
    // GTK stretches the last column, which would push its figures away from the others.
    new TreeColumn(tree, SWT.LEFT).setWidth(1);
    tree.addListener(SWT.Resize, event -> order());
    tree.addListener(
        SWT.DefaultSelection,
        event -> {
          if (event.item != null && event.item.getData() instanceof Change change) {
            opener.accept(change);
          }
        });
  }

  void show(List<Section> sections) {
    tree.removeAll();
    for (Section section : sections) {
      TreeItem group = new TreeItem(tree, SWT.NONE);
      group.setText(section.title());
      group.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
      fill(group, section.changes());
      group.setExpanded(true);
    }
    for (int i = 0; i < tree.getColumnCount() - 1; i++) {
      TreeColumn column = tree.getColumn(i);
      column.pack();
      column.setWidth(Math.min(WIDEST, column.getWidth() + (i == 0 ? INDENT : PADDING)));
    }
    order();
  }

  private static void fill(TreeItem group, List<Change> changes) {
    TreeItem parent = group;
    int rows = 0;
    for (Change change : changes) {
      boolean code = change.kind() == Change.Kind.FUNCTION || change.kind() == Change.Kind.SITE;
      if (code && rows == MOST_ROWS) {
        new TreeItem(parent, SWT.NONE).setText("The export has the rest");
        return;
      }
      if (code && rows == FIRST_ROWS) {
        parent = new TreeItem(group, SWT.NONE);
        parent.setText(Phrases.counted(changes.size() - rows, "smaller change", "smaller changes"));
      }
      TreeItem item = new TreeItem(parent, SWT.NONE);
      item.setText(
          Stream.concat(Stream.of(change.title()), change.texts().stream()).toArray(String[]::new));
      item.setData(change);
      rows++;
    }
  }

  /** Puts the change before the two values if it would otherwise be out of sight. */
  private void order() {
    int[] order = IntStream.range(0, tree.getColumnCount()).toArray();
    int needed = IntStream.rangeClosed(0, CHANGE).map(i -> tree.getColumn(i).getWidth()).sum();
    if (needed > tree.getSize().x) {
      System.arraycopy(CHANGE_FIRST, 0, order, 0, CHANGE_FIRST.length);
    }
    tree.setColumnOrder(order);
  }
}
