package org.rankline.trace.ui.analysis;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/**
 * A table of texts whose rows lead somewhere, by a click, and further by a double click or Enter.
 */
final class Sheet {
  /** GTK makes an entry for every row on the UI thread, even in a virtual table. */
  static final int MOST_ROWS = 1000;

  private static final int MEASURED_ROWS = 60;
  private static final int WIDEST = 420;

  /** A row, what choosing it does, and what opening it does as well. */
  record Row(Runnable action, Runnable opening, String... cells) {
    Row(Runnable action, String... cells) {
      this(action, () -> {}, cells);
    }

    static Row inert(String... cells) {
      return new Row(() -> {}, cells);
    }
  }

  private final Table table;
  private List<Row> rows = List.of();

  Sheet(Composite parent) {
    table = new Table(parent, SWT.FULL_SELECTION | SWT.VIRTUAL);
    table.setHeaderVisible(true);
    GridDataFactory.fillDefaults().grab(true, true).hint(60, 40).applyTo(table);
    table.addListener(
        SWT.SetData,
        event -> {
          // GTK also asks for rows that are being removed, with the index -1.
          if (event.index >= 0 && event.index < rows.size()) {
            ((TableItem) event.item).setText(rows.get(event.index).cells);
          }
        });
    table.addListener(SWT.Selection, event -> choose(false));
    table.addListener(SWT.DefaultSelection, event -> choose(true));
  }

  Control control() {
    return table;
  }

  private void choose(boolean open) {
    int index = table.getSelectionIndex();
    if (index >= 0 && index < rows.size()) {
      Row row = rows.get(index);
      row.action.run();
      if (open) {
        row.opening.run();
      }
    }
  }

  void clear() {
    rows = List.of();
    table.removeAll();
  }

  /** Shows the rows. A title that begins with {@code >} is that of a column of figures. */
  void show(List<String> titles, List<Row> shown) {
    clear();
    for (TableColumn column : table.getColumns()) {
      column.dispose();
    }
    GC gc = new GC(table);
    for (int i = 0; i < titles.size(); i++) {
      boolean figures = titles.get(i).startsWith(">");
      TableColumn column = new TableColumn(table, figures ? SWT.RIGHT : SWT.LEFT);
      column.setText(titles.get(i).substring(figures ? 1 : 0));
      int width = gc.stringExtent(column.getText() + "00").x;
      for (int row = 0; row < shown.size(); row += 1 + shown.size() / MEASURED_ROWS) {
        width = Math.max(width, gc.stringExtent(shown.get(row).cells[i]).x);
      }
      column.setWidth(Math.min(WIDEST, width) + 24);
    }
    gc.dispose();
    // GTK stretches the last column, which would carry its figures far from their row's name.
    new TableColumn(table, SWT.NONE).setWidth(1);
    rows = shown;
    table.setItemCount(shown.size());
  }
}
