package org.rankline.bench.ui.results;

import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.ACC;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.ui.PlatformUI;
import org.rankline.bench.chart.Palette;
import org.rankline.bench.chart.Pen;

/** A canvas in the theme's colours that takes the focus, and lets the arrow keys move a cursor. */
abstract class PictureCanvas {
  private static final String LINE_COLOUR = "org.rankline.bench.ui.chartLine";

  final Canvas canvas;

  /** The canvas takes the background that the theme gives to {@code neighbour}. */
  PictureCanvas(Composite parent, Control neighbour) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.addPaintListener(
        event -> {
          Rectangle area = canvas.getClientArea();
          GcPen pen = new GcPen(event.gc);
          Palette colours = palette(neighbour);
          draw(pen, colours, area.width, area.height);
          if (canvas.isFocusControl()) {
            pen.line(colours.curves().get(0), 1, Pen.box(0, 0, area.width - 1, area.height - 1));
          }
        });
    canvas.addListener(SWT.KeyDown, this::press);
    canvas.addTraverseListener(
        event ->
            event.doit =
                (event.detail & (SWT.TRAVERSE_ARROW_NEXT | SWT.TRAVERSE_ARROW_PREVIOUS)) == 0);
    canvas.addListener(SWT.MouseDown, event -> canvas.setFocus());
    canvas.addListener(SWT.FocusIn, event -> canvas.redraw());
    canvas.addListener(SWT.FocusOut, event -> canvas.redraw());
    canvas
        .getAccessible()
        .addAccessibleListener(
            AccessibleListener.getNameAdapter(event -> event.result = reading()));
  }

  abstract void draw(Pen pen, Palette colours, int width, int height);

  /** Moves the cursor by so many steps to the right and down. */
  abstract void move(int right, int down);

  /** What a screen reader says of the cursor's place. */
  abstract String reading();

  private void press(Event event) {
    int step = (event.stateMask & SWT.SHIFT) == 0 ? 1 : 10;
    switch (event.keyCode) {
      case SWT.ARROW_LEFT -> move(-step, 0);
      case SWT.ARROW_RIGHT -> move(step, 0);
      case SWT.ARROW_UP -> move(0, -step);
      case SWT.ARROW_DOWN -> move(0, step);
      default -> {
        return;
      }
    }
    canvas.getAccessible().sendEvent(ACC.EVENT_NAME_CHANGED, null);
    canvas.redraw();
  }

  private static Palette palette(Control neighbour) {
    Palette palette = Palette.on(packed(neighbour.getBackground().getRGB()));
    int first =
        packed(
            PlatformUI.getWorkbench()
                .getThemeManager()
                .getCurrentTheme()
                .getColorRegistry()
                .getRGB(LINE_COLOUR));
    return first == Palette.LIGHT.curves().get(0) ? palette : palette.withFirst(first);
  }

  private static int packed(RGB colour) {
    return colour.red << 16 | colour.green << 8 | colour.blue;
  }
}
