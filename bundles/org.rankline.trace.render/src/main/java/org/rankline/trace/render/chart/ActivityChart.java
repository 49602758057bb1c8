package org.rankline.trace.render.chart;

import java.util.Arrays;
import org.rankline.trace.render.Look;

/**
 * What took the time of all timelines together, from a run's start to its end.
 *
 * @param layers for each of the categories, and then for all others together, the share of each
 *     cell of time
 */
public record ActivityChart(int[] categories, float[][] layers) {
  /** Lines of {@code 0xRRGGBB} pixels, with each column's shares stacked from the bottom. */
  public int[] paint(Look look, int width, int height) {
    int cells = layers[0].length;
    int[] pixels = new int[width * height];
    Arrays.fill(pixels, look.theme().background());
    for (int x = 0; x < width; x++) {
      int from = x * cells / width;
      int to = Math.max(from + 1, (x + 1) * cells / width);
      double stacked = 0;
      int y = 0;
      for (int layer = 0; layer < layers.length; layer++) {
        boolean rest = layer == categories.length;
        if (!rest && look.isHidden(categories[layer])) {
          continue;
        }
        for (int cell = from; cell < to; cell++) {
          stacked += Math.max(0, layers[layer][cell]) / (to - from);
        }
        int color = rest ? look.theme().faint() : look.color(categories[layer]);
        for (; y < Math.min(height, Math.round(stacked * height)); y++) {
          pixels[(height - 1 - y) * width + x] = color;
        }
      }
    }
    return pixels;
  }
}
