package org.rankline.bench.ui.results;

import java.util.Optional;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.rankline.bench.chart.LinkMap;
import org.rankline.bench.chart.LinkMap.Area;
import org.rankline.bench.chart.LinkMap.Cell;
import org.rankline.bench.chart.Palette;
import org.rankline.bench.chart.Pen;

/** A scan's map on the screen, which tells of the link under the pointer or the cursor. */
final class LinkCanvas extends PictureCanvas {
  private final Runnable moved;
  private LinkMap map;
  private Area area;
  private Cell cursor;

  LinkCanvas(Composite parent, Control neighbour, Runnable moved) {
    super(parent, neighbour);
    this.moved = moved;
    canvas.addListener(SWT.MouseMove, event -> canvas.setToolTipText(tip(event.x, event.y)));
  }

  LinkMap map() {
    return map;
  }

  void show(LinkMap shown) {
    if (map == null || map.hosts() != shown.hosts()) {
      area = null;
      cursor = null;
    }
    map = shown;
    canvas.redraw();
  }

  private String tip(int x, int y) {
    return Optional.ofNullable(area)
        .flatMap(drawn -> map.cellAt(drawn, x, y))
        .map(map::describe)
        .map(LegacyActionTools::escapeMnemonics)
        .orElse(null);
  }

  @Override
  void draw(Pen pen, Palette colours, int width, int height) {
    if (map != null) {
      area = map.area(pen, width, height);
      map.draw(pen, colours, width, height);
      if (cursor != null) {
        map.drawCursor(pen, area, cursor);
      }
    }
  }

  @Override
  void move(int right, int down) {
    Cell from = cursor == null ? new Cell(0, 0) : cursor;
    cursor = new Cell(within(from.row() + down), within(from.column() + right));
    moved.run();
  }

  private int within(int host) {
    return Math.max(0, Math.min(host, map.hosts() - 1));
  }

  @Override
  String reading() {
    return cursor == null
        ? "To read a link, point at its cell or use the arrow keys in the map."
        : map.describe(cursor).replace("\n", ", ");
  }
}
