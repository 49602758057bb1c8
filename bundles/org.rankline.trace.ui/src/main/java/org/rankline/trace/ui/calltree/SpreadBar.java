package org.rankline.trace.ui.calltree;

import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.TreeItem;
import org.rankline.trace.analysis.calltree.Spread;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.ui.GcSurface;
import org.rankline.trace.ui.SwtColors;

/** Draws a row's spread over the ranks as a small bar, before the text of its cell. */
final class SpreadBar {
  private static final int LENGTH = 48;
  private static final int THICKNESS = 8;
  private static final int GAP = 8;

  private SpreadBar() {}

  /** Takes the event of any cell that is painted. */
  static void paint(Event event) {
    if (event.index != Column.SPREAD.ordinal() || !(event.item.getData() instanceof Row row)) {
      return;
    }
    TreeItem item = (TreeItem) event.item;
    Rectangle cell = item.getBounds(event.index);
    Spread spread = row.node.spread();
    int room = cell.width - event.gc.stringExtent(item.getText(event.index)).x;
    if (spread.most() == 0 || room < LENGTH + 2 * GAP) {
      return;
    }
    Theme theme = SwtColors.theme(item.getParent());
    Surface surface = new GcSurface(event.gc);
    int left = cell.x + GAP;
    int top = event.y + (event.height - THICKNESS) / 2;
    // The outline sets it off against a selected row, which has the same blue.
    surface.frame(left - 1, top - 1, LENGTH + 2, THICKNESS + 2, theme.background());
    surface.fill(left, top, LENGTH, THICKNESS, Colors.mix(theme.background(), theme.accent(), 72));
    surface.fill(left, top, pixels(spread.least(), spread), THICKNESS, theme.accent());
    surface.fill(left + pixels(spread.mean(), spread) - 1, top - 2, 2, THICKNESS + 4, theme.text());
  }

  private static int pixels(long nanos, Spread spread) {
    return (int) Math.round((double) LENGTH * nanos / spread.most());
  }
}
