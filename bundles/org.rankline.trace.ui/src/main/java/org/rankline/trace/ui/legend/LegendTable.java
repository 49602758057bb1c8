package org.rankline.trace.ui.legend;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.LocalResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.rankline.trace.render.Look;
import org.rankline.trace.service.legend.FunctionTimes;
import org.rankline.trace.service.legend.LegendColumn;
import org.rankline.trace.service.legend.LegendLine;
import org.rankline.trace.service.legend.LegendSelection;
import org.rankline.trace.ui.SwtColors;

/** The legend's lines in a virtual table, with a check box, a swatch and a bar for each. */
final class LegendTable {
  private static final LegendColumn[] COLUMNS = LegendColumn.values();
  private static final int PADDING = 18;
  private static final int BAR_ALPHA = 130;

  private final Table table;
  private final LocalResourceManager resources;
  private List<LegendLine> lines = List.of();
  private Look look;
  private int fittedWidth;

  /** {@code sorted} runs when the order changes; {@code shown} takes the news of a check box. */
  LegendTable(Composite parent, Runnable sorted, BiConsumer<LegendSelection, Boolean> shown) {
    table = new Table(parent, SWT.CHECK | SWT.MULTI | SWT.FULL_SELECTION | SWT.VIRTUAL);
    resources = new LocalResourceManager(JFaceResources.getResources(), table);
    table.setHeaderVisible(true);
    for (LegendColumn column : COLUMNS) {
      TableColumn header =
          new TableColumn(table, column == LegendColumn.NAME ? SWT.LEFT : SWT.RIGHT);
      header.setText(column.title());
      header.setToolTipText(column.meaning());
      header.setWidth(
          PADDING
              + textWidth(
                  column == LegendColumn.SEARCHABLE
                      ? "Searchable "
                      : column == LegendColumn.SHARE ? "100.0% M" : "888.8 ms"));
      header.addListener(
          SWT.Selection,
          event -> {
            sortBy(column, order() == column && !isReversed());
            sorted.run();
          });
    }
    sortBy(LegendColumn.SHARE, false);
    table.addListener(
        SWT.SetData,
        event -> {
          // GTK asks for rows while it removes them.
          if (event.index >= 0 && event.index < lines.size()) {
            fill((TableItem) event.item, lines.get(event.index));
          }
        });
    table.addListener(
        SWT.EraseItem,
        event -> {
          if (event.index == LegendColumn.SHARE.ordinal()) {
            event.detail &= ~SWT.FOREGROUND;
          }
        });
    table.addListener(SWT.PaintItem, this::paintShare);
    table.addListener(SWT.Resize, event -> fitName());
    table.addListener(
        SWT.Selection,
        event -> {
          if (event.detail == SWT.CHECK && event.item instanceof TableItem item) {
            int index = table.indexOf(item);
            shown.accept(
                table.isSelected(index) ? selected() : selection(IntStream.of(index)),
                item.getChecked());
          }
        });
  }

  Control control() {
    return table;
  }

  List<LegendLine> lines() {
    return lines;
  }

  LegendColumn order() {
    return COLUMNS[table.indexOf(table.getSortColumn())];
  }

  boolean isReversed() {
    return table.getSortDirection() == SWT.UP;
  }

  private void sortBy(LegendColumn column, boolean reversed) {
    table.setSortColumn(table.getColumn(column.ordinal()));
    table.setSortDirection(reversed ? SWT.UP : SWT.DOWN);
  }

  /** The selected lines, those under a selected heading too. */
  LegendSelection selected() {
    return selection(Arrays.stream(table.getSelectionIndices()));
  }

  private LegendSelection selection(IntStream indices) {
    return LegendSelection.of(indices.mapToObj(lines::get));
  }

  void clear() {
    lines = List.of();
    table.removeAll();
  }

  /** Shows other lines of the same trace. What was selected stays so, wherever it moves. */
  void show(List<LegendLine> others, Look otherLook) {
    int[] before = table.getSelectionIndices();
    Set<Object> selected =
        Arrays.stream(before)
            .mapToObj(index -> identity(lines.get(index)))
            .collect(Collectors.toSet());
    if (others.size() < lines.size()) {
      clear();
    }
    lines = others;
    look = otherLook;
    table.setItemCount(lines.size());
    table.clearAll();
    int[] after =
        IntStream.range(0, lines.size())
            .filter(index -> selected.contains(identity(lines.get(index))))
            .toArray();
    if (!Arrays.equals(table.getSelectionIndices(), after)) {
      table.deselectAll();
      table.select(after);
    }
  }

  private static Object identity(LegendLine line) {
    if (line.isFunction()) {
      return line.function().map(FunctionTimes.Entry::name);
    }
    return line.isHeading() ? line.name() : line.category();
  }

  private void fill(TableItem item, LegendLine line) {
    item.setData(line);
    item.setText(Arrays.stream(COLUMNS).map(column -> column.text(line)).toArray(String[]::new));
    boolean visible = line.leaves().anyMatch(leaf -> leaf.choice(look).visible());
    item.setChecked(visible);
    item.setGrayed(visible && line.leaves().anyMatch(leaf -> !leaf.choice(look).visible()));
    item.setForeground(
        visible && (line.tally().count() > 0 || line.isSampled())
            ? null
            : SwtColors.of(look.theme().faint()));
    if (line.isHeading()) {
      item.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
      item.setBackground(SwtColors.of(look.theme().margin()));
    } else {
      item.setImage(resources.get(new Swatch(line.shape(), line.color(look))));
    }
  }

  private void paintShare(Event event) {
    if (event.index == LegendColumn.SHARE.ordinal()
        && event.item.getData() instanceof LegendLine line
        && line.hasShare()) {
      GC gc = event.gc;
      int width = table.getColumn(event.index).getWidth() - 6;
      int color = line.color(look);
      gc.setBackground(SwtColors.of(look.theme().faint()));
      gc.setAlpha(BAR_ALPHA / 5);
      gc.fillRectangle(event.x, event.y + 3, width, event.height - 6);
      gc.setBackground(SwtColors.of(color));
      gc.setAlpha(BAR_ALPHA);
      gc.fillRectangle(
          event.x,
          event.y + 3,
          (int) Math.ceil(width * Math.min(1, line.share())),
          event.height - 6);
      gc.setAlpha(255);
      String text = LegendColumn.SHARE.text(line);
      Point size = gc.textExtent(text);
      gc.drawText(text, event.x + width - size.x - 3, event.y + (event.height - size.y) / 2, true);
    }
  }

  /** Gives the names what the first figures leave, until the user drags that column. */
  private void fitName() {
    TableColumn name = table.getColumn(0);
    if (fittedWidth == 0 || name.getWidth() == fittedWidth) {
      int letter = textWidth("n");
      int rest = table.getClientArea().width;
      for (int i = 1;
          i < COLUMNS.length && rest - table.getColumn(i).getWidth() >= 20 * letter;
          i++) {
        rest -= table.getColumn(i).getWidth();
      }
      fittedWidth = Math.max(20 * letter, rest);
      name.setWidth(fittedWidth);
    }
  }

  private int textWidth(String text) {
    GC gc = new GC(table);
    try {
      return gc.textExtent(text).x;
    } finally {
      gc.dispose();
    }
  }
}
