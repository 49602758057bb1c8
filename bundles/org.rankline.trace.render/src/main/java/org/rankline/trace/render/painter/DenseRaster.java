package org.rankline.trace.render.painter;

/** Paints for a screen with several pixels to a point. Outlines and lines gain the detail. */
final class DenseRaster implements Painter {
  private final int[] pixels;
  private final int columns;
  private final Raster raster;
  private final int scale;

  /** Paints a picture of this size in points, into {@code scale} times as many pixels each way. */
  DenseRaster(int[] pixels, int width, int height, int scale) {
    raster = new Raster(pixels, width * scale, height * scale);
    this.pixels = pixels;
    columns = width * scale;
    this.scale = scale;
  }

  @Override
  public void fill(int x, int y, int width, int height, int color) {
    raster.fill(x * scale, y * scale, width * scale, height * scale, color);
  }

  @Override
  public void box(int x, int y, int width, int height, int color, int edge) {
    raster.box(x * scale, y * scale, width * scale, height * scale, color, edge);
  }

  @Override
  public void veil(int width, int height, int color, int opacity) {
    raster.veil(width * scale, height * scale, color, opacity);
  }

  @Override
  public void hatch(int x, int y, int width, int height, int color) {
    raster.hatch(x * scale, y * scale, width * scale, height * scale, color);
  }

  /** The stripes keep their size in points: finer ones would blur into a tint. */
  @Override
  public void shade(int x, int y, int width, int height) {
    int right = Math.min(columns, (x + width) * scale);
    int bottom = Math.min(pixels.length / columns, (y + height) * scale);
    for (int line = Math.max(0, y * scale); line < bottom; line++) {
      for (int column = Math.max(0, x * scale); column < right; column++) {
        int at = line * columns + column;
        pixels[at] = Raster.shaded(pixels[at], Math.floorDiv(column - line, scale), 0);
      }
    }
  }

  @Override
  public void line(double x0, double y0, double x1, double y1, int color, int opacity) {
    boolean steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
    for (int i = 0; i < scale; i++) {
      double aside = i - (scale - 1) / 2.0;
      double dx = steep ? aside : 0;
      double dy = steep ? 0 : aside;
      raster.line(
          x0 * scale + dx, y0 * scale + dy, x1 * scale + dx, y1 * scale + dy, color, opacity);
    }
  }
}
