package org.rankline.trace.ui.measure;

import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;

/** Makes the columns of a table. */
final class Columns {
  private Columns() {}

  /** Adds one with room for so many digits. */
  static void add(Table table, String title, int alignment, int digits) {
    GC gc = new GC(table);
    TableColumn column = new TableColumn(table, alignment);
    column.setText(title);
    column.setWidth(gc.stringExtent("0".repeat(digits)).x + 16);
    gc.dispose();
  }
}
