package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A line per message size, in the columns of the report. */
final class FiguresTable {
  private static final List<String> FIGURES = List.of("Dev", "Min", "Ave", "Max");
  private static final List<String> MEANINGS =
      List.of("Standard deviation of the", "Minimum", "Average", "Maximum");
  private static final int PADDING = 18;

  private final Table table;
  private List<Figures> rows = List.of();

  FiguresTable(Composite parent) {
    table = new Table(parent, SWT.MULTI | SWT.FULL_SELECTION | SWT.VIRTUAL);
    table.setHeaderVisible(true);
    table.setLinesVisible(true);
    column("Bytes", "Length of a message");
    for (int i = 0; i < FIGURES.size(); i++) {
      column(
          FIGURES.get(i) + " \u00b5s", MEANINGS.get(i) + " time of one iteration, in microseconds");
    }
    for (int i = 0; i < FIGURES.size(); i++) {
      column(FIGURES.get(i) + " MB/s", MEANINGS.get(i) + " rate of all ranks together, in Mbyte/s");
    }
    // Takes the spare width, which GTK would give to the last figure.
    new TableColumn(table, SWT.NONE).setWidth(1);
    table.addListener(
        SWT.SetData,
        event -> {
          // GTK also asks for a line that is being removed.
          if (event.index >= 0 && event.index < rows.size()) {
            ((TableItem) event.item).setText(cells(rows.get(event.index)));
          }
        });
    widen();
  }

  private void column(String title, String meaning) {
    TableColumn column = new TableColumn(table, SWT.RIGHT);
    column.setText(title);
    column.setToolTipText(meaning);
  }

  Table control() {
    return table;
  }

  void show(List<Figures> figures) {
    boolean grown =
        !rows.isEmpty()
            && figures.size() > rows.size()
            && figures.subList(0, rows.size()).equals(rows);
    rows = figures;
    table.setItemCount(figures.size());
    table.clearAll();
    widen();
    if (grown && table.getSelectionCount() == 0) {
      table.showItem(table.getItem(figures.size() - 1));
    }
  }

  /** The selected lines, with tabs between their cells. */
  String selectedText() {
    return Arrays.stream(table.getSelectionIndices())
        .sorted()
        .mapToObj(index -> String.join("\t", cells(rows.get(index))) + "\n")
        .collect(Collectors.joining());
  }

  /** Makes room for each column's title and longest cell. */
  private void widen() {
    int[] longest = new int[table.getColumnCount() - 1];
    for (Figures row : rows) {
      String[] cells = cells(row);
      Arrays.setAll(longest, i -> Math.max(longest[i], cells[i].length()));
    }
    GC gc = new GC(table);
    for (int i = 0; i < longest.length; i++) {
      TableColumn column = table.getColumn(i);
      int text =
          Math.max(gc.textExtent(column.getText()).x, gc.textExtent("0".repeat(longest[i])).x);
      column.setWidth(Math.max(column.getWidth(), text + PADDING));
    }
    gc.dispose();
  }

  private static String[] cells(Figures row) {
    List<String> cells = new ArrayList<>(List.of(Long.toString(row.bytes())));
    for (double time : row.time().inColumnOrder()) {
      cells.add(Figures.format(time, 2));
    }
    for (double rate : row.rate().inColumnOrder()) {
      cells.add(Figures.format(rate, 1));
    }
    return cells.toArray(String[]::new);
  }
}
