package org.rankline.trace.ui;

import org.eclipse.swt.graphics.GC;
import org.rankline.trace.render.Surface;

/** Draws text and boxes with a graphics context. */
public record GcSurface(GC gc) implements Surface {
  @Override
  public void fill(int x, int y, int width, int height, int color) {
    gc.setBackground(SwtColors.of(color));
    gc.fillRectangle(x, y, width, height);
  }

  @Override
  public void text(String text, int x, int middle, int color) {
    gc.setForeground(SwtColors.of(color));
    gc.drawString(text, x, middle - gc.stringExtent(text).y / 2, true);
  }

  @Override
  public int width(String text) {
    return gc.stringExtent(text).x;
  }
}
