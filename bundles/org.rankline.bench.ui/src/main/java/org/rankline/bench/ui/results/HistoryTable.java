package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.rankline.bench.ui.results.History.Entry;
import org.rankline.launch.ui.widgets.TabControls;
import org.rankline.launch.ui.widgets.UiThread;

/** The list of runs. A run that has no file yet heads it, and is chosen as null. */
final class HistoryTable {
  private static final int PADDING = 16;
  private static final int TICK = 28;

  private final Table table;
  private List<Entry> shown = List.of();
  private boolean filling;

  HistoryTable(Composite parent, Consumer<Path> choose, Runnable ticked) {
    table = new Table(parent, SWT.CHECK | SWT.SINGLE | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    for (String title : List.of("Run (tick to overlay)", "Where and how")) {
      TableColumn column = new TableColumn(table, SWT.LEFT);
      column.setText(title);
    }
    TabControls.name(table, "History of runs; tick to overlay");
    table.addListener(SWT.Resize, event -> UiThread.later(table, this::fit));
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
      fit();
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
  }

  /** Shares the width between the columns. The second gives way, since the tooltip has its text. */
  private void fit() {
    int room = table.getClientArea().width;
    GC gc = new GC(table);
    gc.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    int names = gc.stringExtent(table.getColumn(0).getText()).x + PADDING;
    int origins = gc.stringExtent(table.getColumn(1).getText()).x + PADDING;
    for (TableItem item : table.getItems()) {
      gc.setFont(item.getFont());
      names = Math.max(names, gc.stringExtent(cells(item)[0]).x + TICK + PADDING);
    }
    int first = names + origins <= room ? names : room;
    table.getColumn(0).setWidth(first);
    table.getColumn(1).setWidth(room - first);
    for (TableItem item : table.getItems()) {
      gc.setFont(item.getFont());
      item.setText(0, shortened(gc, cells(item)[0], first - TICK - PADDING, true));
      item.setText(1, shortened(gc, cells(item)[1], room - first - PADDING, false));
    }
    gc.dispose();
  }

  /** A name is cut in the middle, since runs differ in the time at its end. */
  private static String shortened(GC gc, String text, int room, boolean inTheMiddle) {
    String result = text;
    int kept = text.length();
    while (room > 0 && kept > 1 && gc.stringExtent(result).x > room) {
      kept = Math.min(kept - 1, kept * room / gc.stringExtent(result).x);
      int tail = inTheMiddle ? kept / 2 : 0;
      result = text.substring(0, kept - tail) + "\u2026" + text.substring(text.length() - tail);
    }
    return result;
  }

  private static String[] cells(TableItem item) {
    if (!(item.getData() instanceof Entry entry)) {
      return new String[] {Captions.CURRENT, ""};
    }
    String marks =
        (entry.baseline() ? "Baseline: " : "") + (entry.warnings().isEmpty() ? "" : "\u26a0 ");
    return new String[] {marks + Captions.name(entry.file()), entry.origin()};
  }
}
