package org.rankline.trace.ui;

import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/** The canvas of a chart: its background, its focus, and a hint where it has no room. */
public final class ChartArea {
  private static final int LEAST_HEIGHT = 84;

  private ChartArea() {}

  /** A canvas that the painter draws on whenever {@code ready} says that there is a chart. */
  public static Canvas create(
      Composite parent,
      Supplier<String> name,
      BooleanSupplier ready,
      BiConsumer<Surface, Theme> painter) {
    Canvas canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.addListener(
        SWT.Paint,
        event -> {
          Theme theme = SwtColors.theme(canvas);
          Surface surface = new GcSurface(event.gc);
          Point size = canvas.getSize();
          surface.fill(0, 0, size.x, size.y, theme.background());
          if (ready.getAsBoolean() && size.y < LEAST_HEIGHT) {
            surface.text("Make this view taller to see the chart.", 8, size.y / 2, theme.faint());
          } else if (ready.getAsBoolean()) {
            painter.accept(surface, theme);
          }
        });
    Access.admit(canvas, name);
    return canvas;
  }
}
