package org.rankline.trace.ui.analysis;

import java.util.List;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.ui.Access;

/** The last stacks of a stuck run, one for like ranks. A double click or Enter opens the source. */
final class StackTree {
  /** So many stacks begin unfolded. */
  private static final int UNFOLDED = 3;

  /** The key under which a stand-in for a folded stack's frames has what makes them. */
  private static final String FILL = "fill";

  private final Tree tree;

  StackTree(Composite parent) {
    tree = new Tree(parent, SWT.FULL_SELECTION);
    Access.name(tree, () -> "Stacks");
    tree.addListener(
        SWT.Expand,
        event -> {
          TreeItem first = ((TreeItem) event.item).getItem(0);
          if (first.getData(FILL) instanceof Runnable fill) {
            fill.run();
            first.dispose();
          }
        });
    tree.addListener(
        SWT.DefaultSelection,
        event -> {
          if (event.item != null && event.item.getData() instanceof Runnable opening) {
            opening.run();
          }
        });
  }

  void clear() {
    tree.removeAll();
  }

  void show(Subject subject, List<Hang.Stack> stacks) {
    for (Hang.Stack stack : stacks.subList(0, Math.min(Sheet.MOST_ROWS, stacks.size()))) {
      TreeItem group = new TreeItem(tree, SWT.NONE);
      group.setText(Phrases.capitalized(stack.ranks().words() + " " + stack.state()));
      group.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
      group.setData(subject.opening(stack.code()));
      Runnable fill = () -> fill(subject, group, stack);
      if (tree.getItemCount() <= UNFOLDED) {
        fill.run();
        group.setExpanded(true);
      } else {
        new TreeItem(group, SWT.NONE).setData(FILL, fill);
      }
    }
    if (stacks.size() > Sheet.MOST_ROWS) {
      new TreeItem(tree, SWT.NONE)
          .setText(
              "And "
                  + Phrases.counted(stacks.size() - Sheet.MOST_ROWS, "more stack", "more stacks"));
    }
  }

  private static void fill(Subject subject, TreeItem group, Hang.Stack stack) {
    for (Frame frame : stack.frames()) {
      CodePlace place = frame.place();
      TreeItem item = new TreeItem(group, SWT.NONE);
      item.setText(place.toString());
      item.setData(subject.opening(place));
    }
  }
}
