package org.rankline.trace.ui.calltree;

import java.util.function.Supplier;
import org.eclipse.jface.viewers.OwnerDrawLabelProvider;
import org.eclipse.jface.viewers.ViewerCell;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.TreeItem;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.Spread;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.ui.GcSurface;
import org.rankline.trace.ui.SwtColors;

/** Draws the spread over ranks as a small bar, with the most and its rank beside it. */
final class SpreadCell extends OwnerDrawLabelProvider {
  private static final int BAR = 56;
  private static final int THICKNESS = 8;
  private static final int GAP = 6;

  private final Supplier<CallTree> tree;

  SpreadCell(Supplier<CallTree> tree) {
    this.tree = tree;
  }

  @Override
  protected void measure(Event event, Object element) {}

  @Override
  protected void erase(Event event, Object element) {
    event.detail &= ~SWT.FOREGROUND;
  }

  /** The text is for screen readers. */
  @Override
  public void update(ViewerCell cell) {
    cell.setText(
        cell.getElement() instanceof Row row ? Column.SPREAD.text(row.node, tree.get()) : "");
    super.update(cell);
  }

  @Override
  protected void paint(Event event, Object element) {
    if (!(element instanceof Row row) || row.node.spread().most() == 0) {
      return;
    }
    TreeItem item = (TreeItem) event.item;
    Rectangle cell = item.getBounds(event.index);
    int middle = cell.y + cell.height / 2;
    String text = item.getText(event.index);
    event.gc.drawString(
        text, cell.x + BAR + 2 * GAP, middle - event.gc.stringExtent(text).y / 2, true);

    Theme theme = SwtColors.theme(item.getParent());
    Spread spread = row.node.spread();
    Surface surface = new GcSurface(event.gc);
    int left = cell.x + GAP;
    int top = middle - THICKNESS / 2;
    surface.fill(left, top, BAR, THICKNESS, Colors.mix(theme.background(), theme.accent(), 72));
    surface.fill(left, top, pixels(spread.least(), spread), THICKNESS, theme.accent());
    surface.fill(left + pixels(spread.mean(), spread) - 1, top - 2, 2, THICKNESS + 4, theme.text());
  }

  private static int pixels(long nanos, Spread spread) {
    return (int) Math.round((double) BAR * nanos / spread.most());
  }

  @Override
  public String getToolTipText(Object element) {
    return element instanceof Row row ? Hover.of(row.node, tree.get()) : null;
  }
}
