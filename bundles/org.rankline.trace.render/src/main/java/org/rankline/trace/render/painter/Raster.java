package org.rankline.trace.render.painter;

import java.util.Arrays;
import org.rankline.trace.render.Colors;

/** Paints into an array of {@code 0xRRGGBB} pixels. Threads may paint different lines at once. */
final class Raster implements Painter {
  static final int HATCH_PERIOD = 7;

  static final int SHADE_PERIOD = 6;
  static final int SHADE_OPACITY = 88;
  private static final int SHORT_RUN = 6;

  private final int[] pixels;
  private final int width;
  private final int height;

  Raster(int[] pixels, int width, int height) {
    this.pixels = pixels;
    this.width = width;
    this.height = height;
  }

  @Override
  public void fill(int x, int y, int w, int h, int color) {
    int left = Math.max(0, x);
    int count = Math.min(width, x + w) - left;
    int from = Math.max(0, y) * width + left;
    int to = Math.min(height, y + h) * width;
    if (count < SHORT_RUN) {
      // Column by column: a call for each line would cost more than its pixels.
      for (int column = 0; column < count; column++) {
        for (int at = from + column; at < to; at += width) {
          pixels[at] = color;
        }
      }
    } else {
      for (int at = from; at < to; at += width) {
        Arrays.fill(pixels, at, at + count, color);
      }
    }
  }

  @Override
  public void box(int x, int y, int w, int h, int color, int edge) {
    fill(x + 1, y + 1, w - 2, h - 2, color);
    fill(x, y, w, 1, edge);
    fill(x, y + h - 1, w, 1, edge);
    fill(x, y, 1, h, edge);
    fill(x + w - 1, y, 1, h, edge);
  }

  @Override
  public void veil(int w, int h, int color, int opacity) {
    for (int at = 0; at < width * height; at++) {
      pixels[at] = Colors.mix(pixels[at], color, opacity);
    }
  }

  @Override
  public void hatch(int x, int y, int w, int h, int color) {
    int left = Math.max(0, x);
    int right = Math.min(width, x + w);
    for (int line = Math.max(0, y); line < Math.min(height, y + h); line++) {
      int first = left + Math.floorMod(-line - left, HATCH_PERIOD);
      for (int column = first; column < right; column += HATCH_PERIOD) {
        pixels[line * width + column] = color;
      }
    }
  }

  @Override
  public void shade(int x, int y, int w, int h) {
    int left = Math.max(0, x);
    int right = Math.min(width, x + w);
    for (int line = Math.max(0, y); line < Math.min(height, y + h); line++) {
      for (int column = left; column < right; column++) {
        int at = line * width + column;
        pixels[at] = shaded(pixels[at], column, line);
      }
    }
  }

  /** What {@link #shade} makes of a colour at this place. */
  static int shaded(int color, int x, int y) {
    int phase = Math.floorMod(x - y, SHADE_PERIOD);
    return phase > 2 ? color : Colors.mix(color, phase < 2 ? 0 : 0xffffff, SHADE_OPACITY);
  }

  @Override
  public void line(double x0, double y0, double x1, double y1, int color, int opacity) {
    if (Math.abs(y1 - y0) > Math.abs(x1 - x0)) {
      stroke(y0, x0, y1, x1, true, color, opacity);
    } else if (x0 != x1) {
      stroke(x0, y0, x1, y1, false, color, opacity);
    }
  }

  /** Steps along the longer axis, a, and shares each step between two pixels of the other, b. */
  private void stroke(
      double a0, double b0, double a1, double b1, boolean steep, int color, int opacity) {
    int along = steep ? width : 1;
    int across = steep ? 1 : width;
    int breadth = steep ? width : height;
    double slope = (b1 - b0) / (a1 - a0);
    int first = (int) Math.max(0, Math.min(a0, a1) + 0.5);
    int last = (int) Math.min(steep ? height : width, Math.max(a0, a1) + 0.5);
    double b = b0 + (first + 0.5 - a0) * slope - 0.5;
    for (int a = first; a < last; a++, b += slope) {
      if (b >= 0 && b < breadth - 1) {
        int near = (int) b;
        int far = (int) ((b - near) * opacity);
        int at = a * along + near * across;
        pixels[at] = Colors.mix(pixels[at], color, opacity - far);
        pixels[at + across] = Colors.mix(pixels[at + across], color, far);
      }
    }
  }
}
