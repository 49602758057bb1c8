package org.rankline.trace.ui.measure;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Slider;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;

/**
 * A table of any number of rows, which has items only for those in sight and a scroll bar of its
 * own. SWT's virtual table will not do: GTK makes an entry for every row, on the UI thread.
 */
final class LongTable {
  private static final int STEPS = 1 << 30;

  private final Table table;
  private final Slider slider;
  private final LongFunction<String[]> cells;
  private final LongConsumer chosen;
  private long size;
  private long top;
  private long selected = -1;

  /** {@code cells} gives null for a row that is not at hand; {@link #refresh} once it is. */
  LongTable(Composite parent, LongFunction<String[]> cells, LongConsumer chosen) {
    this.cells = cells;
    this.chosen = chosen;
    Composite box = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(box);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(box);
    table = new Table(box, SWT.FULL_SELECTION | SWT.NO_SCROLL | SWT.H_SCROLL);
    table.setHeaderVisible(true);
    GridDataFactory.fillDefaults().grab(true, true).hint(100, 50).applyTo(table);
    slider = new Slider(box, SWT.VERTICAL);
    GridDataFactory.fillDefaults().grab(false, true).hint(SWT.DEFAULT, 50).applyTo(slider);
    slider.addListener(SWT.Selection, event -> scrollTo(slider.getSelection() * rowsPerStep()));
    table.addListener(SWT.Resize, event -> refresh());
    table.addListener(SWT.KeyDown, this::press);
    table.addListener(
        SWT.MouseVerticalWheel,
        event -> {
          event.doit = false;
          scrollTo(top - event.count);
        });
    table.addListener(
        SWT.Selection,
        event -> {
          if (table.getSelectionIndex() >= 0) {
            choose(top + table.getSelectionIndex());
          }
        });
  }

  Table control() {
    return table;
  }

  /** Shows so many rows, from the first, with none selected. */
  void reset(long rows) {
    size = rows;
    selected = -1;
    scrollTo(0);
  }

  /** Selects a row and brings it into sight; none for -1. */
  void select(long row) {
    selected = row;
    scrollTo(row < 0 || row >= top && row < top + inSight() ? top : row - inSight() / 2);
  }

  private void choose(long row) {
    selected = row;
    scrollTo(Math.max(row - inSight() + 1, Math.min(top, row)));
    chosen.accept(row);
  }

  private void press(Event event) {
    long from = selected < 0 ? top - 1 : selected;
    Long row =
        switch (event.keyCode) {
          case SWT.ARROW_UP -> from - 1;
          case SWT.ARROW_DOWN -> from + 1;
          case SWT.PAGE_UP -> from - inSight();
          case SWT.PAGE_DOWN -> from + inSight();
          case SWT.HOME -> 0L;
          case SWT.END -> size;
          default -> null;
        };
    if (row != null && size > 0) {
      event.doit = false;
      choose(Math.max(0, Math.min(size - 1, row)));
    }
  }

  private int inSight() {
    int room = table.getClientArea().height - table.getHeaderHeight();
    return Math.max(1, room / Math.max(1, table.getItemHeight()));
  }

  private long rowsPerStep() {
    return size / STEPS + 1;
  }

  private void scrollTo(long row) {
    top = row;
    refresh();
  }

  void refresh() {
    if (table.getItemCount() == 0 && size > 0) {
      // A row's height is known only once there is one.
      new TableItem(table, SWT.NONE).setText(" ");
    }
    int rows = (int) Math.min(size, inSight());
    top = Math.max(0, Math.min(top, size - rows));
    table.setItemCount(rows);
    String[] blank = new String[table.getColumnCount()];
    Arrays.fill(blank, "");
    for (int i = 0; i < rows; i++) {
      table.getItem(i).setText(Objects.requireNonNullElse(cells.apply(top + i), blank));
    }
    if (selected >= top && selected < top + rows) {
      table.select((int) (selected - top));
    } else {
      table.deselectAll();
    }
    int page = Math.max(1, rows);
    slider.setValues(
        (int) (top / rowsPerStep()), 0, (int) Math.max(1, size / rowsPerStep()), page, 1, page);
  }
}
