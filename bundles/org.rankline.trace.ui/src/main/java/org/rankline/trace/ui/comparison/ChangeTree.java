package org.rankline.trace.ui.comparison;

import java.util.List;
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

/** Lists changes under their headings. */
final class ChangeTree {
  private static final int PADDING = 6;
  private static final int WIDEST = 300;
  private static final int CHANGE = 3;
  private static final int[] CHANGE_FIRST = {0, CHANGE, 4, 1, 2};

  /** GTK packs a column without the indent of its rows. */
  private static final int INDENT = 48;

  private final Tree tree;

  /** A tree with a column of names, and so many of a change's figures. */
  ChangeTree(Composite parent, int figures) {
    tree = new Tree(parent, SWT.FULL_SELECTION | SWT.BORDER);
    tree.setHeaderVisible(true);
    new TreeColumn(tree, SWT.LEFT).setText("Name");
    for (String title : Change.HEADINGS.subList(0, figures)) {
      new TreeColumn(tree, SWT.RIGHT).setText(title);
    }
    // GTK stretches the last column, which would push its figures away from the others.
    new TreeColumn(tree, SWT.LEFT).setWidth(1);
    tree.addListener(SWT.Resize, event -> order());
  }

  void show(List<Section> sections) {
    tree.removeAll();
    for (Section section : sections) {
      TreeItem group = new TreeItem(tree, SWT.NONE);
      group.setText(section.title());
      group.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
      for (Change change : section.changes()) {
        new TreeItem(group, SWT.NONE)
            .setText(
                Stream.concat(Stream.of(change.title()), change.texts().stream())
                    .toArray(String[]::new));
      }
      group.setExpanded(true);
    }
    for (int i = 0; i < tree.getColumnCount() - 1; i++) {
      TreeColumn column = tree.getColumn(i);
      column.pack();
      column.setWidth(Math.min(WIDEST, column.getWidth() + (i == 0 ? INDENT : PADDING)));
    }
    order();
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
