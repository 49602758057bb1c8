package org.rankline.trace.ui.messages;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.CollectiveTraffic.Operation;
import org.rankline.trace.analysis.messages.CollectiveTraffic.Rank;
import org.rankline.trace.analysis.messages.Volume;
import org.rankline.trace.ui.Access;

/** A table of the collectives, by operation and communicator or by rank, from the most bytes. */
final class CollectivesPane {
  /** So many rows are measured for the widths of the columns. */
  private static final int MEASURED = 50;

  private static final int PADDING = 20;

  final Composite box;

  private final Button byRank;
  private final Table table;
  private CollectiveTraffic shown;
  private List<String[]> rows = List.of();

  CollectivesPane(Composite parent) {
    box = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(8, 2).applyTo(box);
    Label title = new Label(box, SWT.NONE);
    title.setText("Collectives by");
    GridDataFactory.swtDefaults().indent(4, 0).applyTo(title);
    radio("operation").setSelection(true);
    byRank = radio("rank");
    byRank.addListener(SWT.Selection, event -> fill());
    table = new Table(box, SWT.VIRTUAL | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    Access.name(table, () -> "Collectives");
    GridDataFactory.fillDefaults().grab(true, true).span(3, 1).hint(100, 50).applyTo(table);
    for (int alignment : new int[] {SWT.LEFT, SWT.RIGHT, SWT.RIGHT, SWT.LEFT}) {
      new TableColumn(table, alignment);
    }
    table.getColumn(1).setToolTipText("Each member's call counts");
    table
        .getColumn(2)
        .setToolTipText("What the members contribute or, in a broadcast or scatter, get");
    table.addListener(SWT.SetData, this::fillRow);
  }

  private Button radio(String text) {
    Button button = new Button(box, SWT.RADIO);
    button.setText(text);
    return button;
  }

  /** Null for none. */
  void show(CollectiveTraffic collectives) {
    if (shown != collectives) {
      shown = collectives;
      fill();
    }
  }

  private void fill() {
    boolean ranks = byRank.getSelection();
    if (shown == null) {
      rows = List.of();
    } else if (ranks) {
      rows =
          shown.ranks().stream()
              .sorted(Comparator.comparingLong(rank -> -rank.calls().bytes().orElse(0)))
              .map(CollectivesPane::cells)
              .toList();
    } else {
      rows = shown.operations().stream().map(CollectivesPane::cells).toList();
    }
    String[] titles = {ranks ? "Rank" : "Operation", "Calls", "Bytes", ranks ? "" : "Communicator"};
    table.removeAll();
    table.setItemCount(rows.size());
    GC gc = new GC(table);
    for (int column = 0; column < titles.length; column++) {
      int width = gc.stringExtent(titles[column]).x;
      for (String[] row : rows.subList(0, Math.min(MEASURED, rows.size()))) {
        width = Math.max(width, gc.stringExtent(row[column]).x);
      }
      table.getColumn(column).setText(titles[column]);
      table.getColumn(column).setWidth(width + PADDING);
    }
    gc.dispose();
  }

  private static String[] cells(Operation row) {
    return cells(row.name(), row.calls(), row.where());
  }

  private static String[] cells(Rank row) {
    return cells("rank " + row.process(), row.calls(), "");
  }

  private static String[] cells(String what, Volume calls, String where) {
    return new String[] {
      what,
      String.format(Locale.ROOT, "%,d", calls.count()),
      calls.bytes().isPresent() ? Amounts.bytes(calls.bytes().getAsLong()) : "unknown",
      where
    };
  }

  private void fillRow(Event event) {
    // GTK also asks for rows that are being removed, with the index -1.
    if (event.index >= 0 && event.index < rows.size()) {
      ((TableItem) event.item).setText(rows.get(event.index));
    }
  }
}
