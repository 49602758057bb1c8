package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.rankline.bench.ui.results.History.Entry;

/** The list of runs. A run that has no file yet heads it, and is chosen as null. */
final class HistoryTable {
  private final Table table;
  private List<Entry> shown = List.of();
  private boolean filling;

  HistoryTable(Composite parent, Consumer<Path> choose, Runnable ticked) {
    table = new Table(parent, SWT.CHECK | SWT.SINGLE | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    for (String title : List.of("Run (tick to overlay)", "Where and how")) {
      TableColumn column = new TableColumn(table, SWT.LEFT);
      column.setText(title);
      column.setWidth(250);
    }
    table.addListener(
        SWT.Selection,
        event -> {
          if (!filling && event.item instanceof TableItem item) {
            Path file = item.getData() instanceof Entry entry ? entry.file() : null;
            if (event.detail == SWT.CHECK) {
              History.change(file, entry -> entry.withTick(item.getChecked()));
              ticked.run();
            } else {
              choose.accept(file);
            }
          }
        });
    table.addListener(
        SWT.MouseMove,
        event -> {
          TableItem item = table.getItem(new Point(event.x, event.y));
          table.setToolTipText(
              item != null && item.getData() instanceof Entry e
                  ? LegacyActionTools.escapeMnemonics(
                      String.join("\n", "" + e.file(), e.origin(), e.warnings()).strip())
                  : null);
        });
  }

  Table control() {
    return table;
  }

  void show(List<Entry> entries, boolean unsaved, Path chosen) {
    filling = true;
    int first = unsaved ? 1 : 0;
    if (!entries.equals(shown) || table.getItemCount() != first + entries.size()) {
      shown = entries;
      table.setItemCount(first + entries.size());
      for (int i = 0; i < table.getItemCount(); i++) {
        fill(table.getItem(i), i < first ? null : entries.get(i - first));
      }
      table.getColumn(0).pack();
      table.getColumn(1).pack();
    }
    int index = entries.stream().map(Entry::file).toList().indexOf(chosen);
    if (unsaved && chosen == null) {
      table.getItem(0).setChecked(false);
    }
    int line = index >= 0 ? first + index : chosen == null ? first - 1 : -1;
    if (line != table.getSelectionIndex()) {
      table.setSelection(line);
    }
    filling = false;
  }

  private static void fill(TableItem item, Entry entry) {
    boolean baseline = entry != null && entry.baseline();
    item.setData(entry);
    item.setChecked(entry != null && entry.ticked());
    item.setFont(
        baseline ? JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT) : null);
    item.setText(
        entry == null
            ? new String[] {Captions.CURRENT, ""}
            : new String[] {
              (baseline ? "Baseline: " : "")
                  + (entry.warnings().isEmpty() ? "" : "\u26a0 ")
                  + Captions.name(entry.file()),
              entry.origin()
            });
  }
}
