package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.compare.Comparison.Line;
import org.rankline.launch.ui.widgets.TabControls;

/** A line per message size, with the report's columns, percentiles and the change. */
final class FiguresTable {
  private static final List<String> FIGURES = List.of("Dev", "Min", "Ave", "Max");
  private static final List<String> MEANINGS =
      List.of("Standard deviation of the", "Minimum", "Average", "Maximum");
  private static final int PADDING = 16;
  private static final int CHANGE = 11;
  private static final int[] ORDER = {0, CHANGE, 7, 3, 9, 10, 2, 4, 1, 6, 8, 5, 12};

  private final Table table;
  private List<Point> rows = List.of();
  private Map<Long, Line> changes = Map.of();

  FiguresTable(Composite parent) {
    table = new Table(parent, SWT.MULTI | SWT.FULL_SELECTION | SWT.VIRTUAL);
    TabControls.name(table, "Figures by message size");
    table.setHeaderVisible(true);
    table.setLinesVisible(true);
    column("Bytes", "Length of a message");
    for (int i = 0; i < FIGURES.size(); i++) {
      column(
          FIGURES.get(i) + " \u00b5s", MEANINGS.get(i) + " time of one iteration, in microseconds");
    }
    for (int i = 0; i < FIGURES.size(); i++) {
      column(FIGURES.get(i) + " MB/s", MEANINGS.get(i) + " rate, in Mbyte/s");
    }
    column("Med \u00b5s", "Median time, in microseconds");
    column("P99 \u00b5s", "99th percentile of the time, in microseconds");
    column(
        "Change",
        "Time for the same bytes against the baseline: of the medians if both runs have them, or else of the means");
    // Takes the spare width, which GTK would give to the last figure.
    new TableColumn(table, SWT.NONE).setWidth(1);
    table.setColumnOrder(ORDER);
    table.addListener(
        SWT.SetData,
        event -> {
          // GTK also asks for a line that is being removed.
          if (event.index >= 0 && event.index < rows.size()) {
            TableItem item = (TableItem) event.item;
            Point row = rows.get(event.index);
            item.setText(cells(row));
            if (Captions.changed(changes.get(row.bytes()))) {
              item.setFont(
                  CHANGE, JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
            }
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

  void show(List<Point> figures, Map<Long, Line> changed) {
    if (figures.equals(rows) && changed.equals(changes)) {
      return;
    }
    changes = changed;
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
        .mapToObj(index -> line(cells(rows.get(index))))
        .collect(Collectors.joining());
  }

  private String line(String[] cells) {
    return Arrays.stream(ORDER)
        .filter(column -> column < CHANGE || column == CHANGE && !changes.isEmpty())
        .mapToObj(column -> cells[column])
        .collect(Collectors.joining("\t", "", "\n"));
  }

  /** Makes room for each column's title and longest cell. */
  private void widen() {
    int[] longest = new int[table.getColumnCount() - 1];
    for (Point row : rows) {
      String[] cells = cells(row);
      Arrays.setAll(longest, i -> Math.max(longest[i], cells[i].length()));
    }
    GC gc = new GC(table);
    for (int i = 0; i < longest.length; i++) {
      TableColumn column = table.getColumn(i);
      int text =
          Math.max(gc.textExtent(column.getText()).x, gc.textExtent("0".repeat(longest[i])).x);
      column.setWidth(i == CHANGE && changes.isEmpty() ? 0 : text + PADDING);
    }
    gc.dispose();
  }

  private String[] cells(Point row) {
    List<String> cells = new ArrayList<>(List.of(Long.toString(row.bytes())));
    add(cells, row.time(), 2);
    add(cells, row.rate(), 1);
    cells.add(Captions.format(row.time().median(), 2, ""));
    cells.add(Captions.format(row.time().p99(), 2, ""));
    cells.add(changes.isEmpty() ? "" : Captions.change(changes.get(row.bytes())));
    return cells.toArray(String[]::new);
  }

  private static void add(List<String> cells, Figures of, int decimals) {
    for (OptionalDouble value : List.of(of.deviation(), of.min(), of.mean(), of.max())) {
      cells.add(Captions.format(value, decimals, ""));
    }
  }
}
