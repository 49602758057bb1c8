package org.rankline.trace.render.chart;

import java.util.Arrays;
import java.util.Map;
import org.rankline.trace.render.Look;

/**
 * What took the time of all timelines together, from a run's start to its end.
 *
 * @param layers for each of the categories, and then for all others together, the share of each
 *     cell of time
 * @param functions the same for sampled functions, which fill the room that the categories leave
 */
public record ActivityChart(int[] categories, float[][] layers, Map<String, float[]> functions) {
  /** Lines of {@code 0xRRGGBB} pixels, with each column's shares stacked from the bottom. */
  public int[] paint(Look look, int width, int height) {
    int[] pixels = new int[width * height];
    Arrays.fill(pixels, look.theme().background());
    double[] stacked = new double[width];
    for (int layer = 0; layer < categories.length; layer++) {
      if (!look.isHidden(categories[layer])) {
        stack(layers[layer], look.color(categories[layer]), stacked, pixels);
      }
    }
    stack(layers[categories.length], look.theme().faint(), stacked, pixels);
    functions.forEach(
        (name, shares) -> {
          if (look.functions().of(name).visible()) {
            stack(shares, look.functionColor(name), stacked, pixels);
          }
        });
    return pixels;
  }

  /** Paints a layer on what is stacked in each column, and adds it to that. */
  private static void stack(float[] shares, int color, double[] stacked, int[] pixels) {
    int width = stacked.length;
    for (int x = 0; x < width; x++) {
      int height = pixels.length / width;
      int from = x * shares.length / width;
      int to = Math.max(from + 1, (x + 1) * shares.length / width);
      int y = (int) Math.round(stacked[x] * height);
      for (int cell = from; cell < to; cell++) {
        stacked[x] += Math.max(0, shares[cell]) / (to - from);
      }
      for (; y < Math.min(height, Math.round(stacked[x] * height)); y++) {
        pixels[(height - 1 - y) * width + x] = color;
      }
    }
  }
}
