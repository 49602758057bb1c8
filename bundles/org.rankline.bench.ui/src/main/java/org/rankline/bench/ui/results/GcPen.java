package org.rankline.bench.ui.results;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.rankline.bench.chart.Pen;

/** Draws a chart on the screen or into an image. */
record GcPen(GC gc) implements Pen {
  GcPen {
    gc.setAntialias(SWT.ON);
    gc.setLineJoin(SWT.JOIN_ROUND);
  }

  @Override
  public int lineHeight() {
    return gc.stringExtent("0").y;
  }

  @Override
  public int width(String text) {
    return gc.stringExtent(text).x;
  }

  @Override
  public void text(String text, int x, int y, int colour) {
    gc.setForeground(colour(colour));
    gc.drawString(text, x, y, true);
  }

  @Override
  public void line(int colour, int thickness, int... points) {
    gc.setForeground(colour(colour));
    gc.setLineWidth(thickness);
    gc.drawPolyline(points);
  }

  @Override
  public void fill(int colour, int alpha, int... points) {
    int before = gc.getAlpha();
    gc.setBackground(colour(colour));
    gc.setAlpha(alpha);
    gc.fillPolygon(points);
    gc.setAlpha(before);
  }

  @Override
  public void ring(int colour, int thickness, int x, int y, int radius) {
    gc.setForeground(colour(colour));
    gc.setLineWidth(thickness);
    gc.drawOval(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  @Override
  public void raster(int x, int y, int side, int[] colours) {
    ImageData data = new ImageData(side, side, 24, new PaletteData(0xff0000, 0xff00, 0xff));
    data.setPixels(0, 0, colours.length, colours, 0);
    Image image = new Image(gc.getDevice(), data);
    gc.drawImage(image, x, y);
    image.dispose();
  }

  private static Color colour(int rgb) {
    return new Color(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff);
  }
}
