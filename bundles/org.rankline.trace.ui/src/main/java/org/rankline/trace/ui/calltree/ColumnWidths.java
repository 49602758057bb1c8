package org.rankline.trace.ui.calltree;

import java.util.EnumSet;
import java.util.Set;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.rankline.trace.analysis.calltree.CallTree;

/** Hides the columns that have nothing to say, and gives the names the room that is left. */
final class ColumnWidths {
  private final Tree tree;
  private final Set<Column> shown = EnumSet.noneOf(Column.class);
  private int letter;

  /** The width that the names were last given. Another one is the user's, and stays. */
  private int names;

  ColumnWidths(Tree tree) {
    this.tree = tree;
    tree.addListener(SWT.Resize, event -> fitNames());
  }

  void show(CallTree figures) {
    GC gc = new GC(tree);
    letter = gc.stringExtent("0").x;
    gc.dispose();
    for (Column column : EnumSet.complementOf(EnumSet.of(Column.FUNCTION))) {
      boolean wanted =
          switch (column) {
            case WAITING, CAUSED -> figures.hasWaits();
            case SPREAD -> figures.ranks() > 1;
            default -> true;
          };
      if (wanted ? shown.add(column) : shown.remove(column)) {
        tree.getColumn(column.ordinal()).setWidth(wanted ? column.letters * letter : 0);
      }
      tree.getColumn(column.ordinal()).setResizable(wanted);
    }
    fitNames();
  }

  private void fitNames() {
    TreeColumn first = tree.getColumn(Column.FUNCTION.ordinal());
    if (letter == 0 || names != 0 && first.getWidth() != names) {
      return;
    }
    int width = tree.getClientArea().width;
    int others = shown.stream().mapToInt(column -> column.letters * letter).sum() + 2 * letter;
    names = Math.max(width - others, Math.min(width / 2, Column.FUNCTION.letters * letter));
    first.setWidth(names);
  }
}
