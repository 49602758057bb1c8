package org.rankline.trace.ui.messages;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.ui.ChartArea;

/** A chart with a cursor that keys and clicks move, and whose place selects arrows. */
abstract class ChartCanvas {
  final Canvas canvas;
  final Host host;

  /**
   * What a chart needs of its view.
   *
   * @param arrows what the timeline shows
   * @param select makes it show others
   * @param changed hears that a chart has something else under its cursor
   */
  record Host(
      Supplier<ArrowFilter> arrows, Consumer<ArrowFilter> select, Consumer<ChartCanvas> changed) {}

  ChartCanvas(Composite parent, String name, Host host) {
    this.host = host;
    canvas =
        ChartArea.create(parent, () -> name + ". " + describeCursor(), this::isReady, this::draw);
    canvas.setData(name);

    canvas.addListener(SWT.MouseMove, event -> canvas.setToolTipText(describe(event.x, event.y)));
    canvas.addListener(SWT.MouseDown, this::click);
    canvas.addListener(SWT.KeyDown, this::press);

    canvas.addListener(SWT.FocusIn, event -> renewed());
  }

  abstract boolean isReady();

  abstract void draw(Surface surface, Theme theme);

  /** What is at a point, in lines; null for nothing. */
  abstract String describe(int x, int y);

  /** The same for the cursor; empty for nothing. */
  abstract String describeCursor();

  /** Puts the cursor at a point; false if it cannot be there. */
  abstract boolean point(int x, int y);

  abstract void move(int right, int down);

  /** The arrows of the cursor's place; all of them if it has none. */
  abstract ArrowFilter arrowsAtCursor();

  /** Call it when the cursor or the figures change. */
  final void renewed() {
    host.changed().accept(this);
    canvas.redraw();
  }

  private void click(Event event) {
    canvas.setFocus();
    if (isReady() && event.button == 1 && event.count == 1 && point(event.x, event.y)) {
      host.select().accept(arrowsAtCursor());
      renewed();
    }
  }

  private void press(Event event) {
    if (isReady()) {
      switch (event.keyCode) {
        case SWT.ARROW_LEFT -> move(-1, 0);
        case SWT.ARROW_RIGHT -> move(1, 0);
        case SWT.ARROW_UP -> move(0, -1);
        case SWT.ARROW_DOWN -> move(0, 1);
        case SWT.CR, SWT.KEYPAD_CR, SWT.SPACE -> host.select().accept(arrowsAtCursor());
        case SWT.ESC -> host.select().accept(ArrowFilter.NONE);
        default -> {
          return;
        }
      }
      renewed();
    }
  }
}
