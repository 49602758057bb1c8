package org.rankline.trace.render.painter;

import java.util.Arrays;
import org.rankline.trace.index.query.DownsampledTable;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/**
 * A weighted sum of timelines as one line of colours. It is kept as changes from one column to the
 * next, so a timeline costs what is in it, not the line's width.
 */
final class Blend {
  private final Viewport view;
  private final Look look;

  /** Red, green and blue for each column. */
  private final float[] changes;

  /** For each cell, the colour of the box that its shares cover. */
  private final int[] behind;

  private long[] openEnds = new long[16];
  private int[] openColors = new int[16];

  Blend(Viewport view, Look look) {
    this.view = view;
    this.look = look;
    changes = new float[3 * (view.width() + 1)];
    behind = new int[view.width()];
  }

  /** Adds a sketch of states in so many cells, no more than there are columns. */
  void add(DownsampledTable sketch, int cells, float weight) {
    addBoxes(sketch, cells, weight);
    float columns = (float) view.width() / cells;
    for (int i = 0; i < sketch.shares; i++) {
      int cell = sketch.shareCells[i];
      int right = Math.min(view.width(), Math.round((cell + sketch.shareWidths[i]) * columns));
      int color = look.color(sketch.shareCategories[i]);
      replace(
          Math.round(cell * columns), right, behind[cell], color, weight * sketch.shareAmounts[i]);
    }
  }

  /** Each box takes the place of the one around it; one that outlasts that is cut off with it. */
  private void addBoxes(DownsampledTable sketch, int cells, float weight) {
    if (sketch.states >= openEnds.length) {
      openEnds = new long[2 * sketch.states];
      openColors = new int[2 * sketch.states];
    }
    openEnds[0] = Long.MAX_VALUE;
    openColors[0] = look.theme().background();
    Arrays.fill(behind, 0, cells, openColors[0]);
    float perColumn = (float) cells / view.width();
    int open = 0;
    for (int i = 0; i < sketch.states; i++) {
      while (openEnds[open] <= sketch.starts[i]) {
        open--;
      }
      long end = Math.min(sketch.ends[i], openEnds[open]);
      int color = look.color(sketch.categories[i]);
      int left = column(sketch.starts[i]);
      int right = column(end);
      replace(left, right, openColors[open], color, weight);
      Arrays.fill(behind, Math.round(left * perColumn), Math.round(right * perColumn), color);
      openEnds[++open] = end;
      openColors[open] = color;
    }
  }

  private void replace(int left, int right, int old, int color, float amount) {
    for (int channel = 0, shift = 16; channel < 3; channel++, shift -= 8) {
      float change = ((color >> shift & 255) - (old >> shift & 255)) * amount;
      changes[3 * left + channel] += change;
      changes[3 * right + channel] -= change;
    }
  }

  private int column(long time) {
    return Math.max(0, Math.min(view.width(), view.column(time)));
  }

  /** Paints the line, and begins a new one. */
  void paint(Painter painter, int top, int height) {
    int color = look.theme().background();
    float red = color >> 16;
    float green = color >> 8 & 255;
    float blue = color & 255;
    int left = 0;
    for (int x = 0; x < view.width(); x++) {
      if (changes[3 * x] != 0 || changes[3 * x + 1] != 0 || changes[3 * x + 2] != 0) {
        painter.fill(left, top, x - left, height, color);
        left = x;
        red += changes[3 * x];
        green += changes[3 * x + 1];
        blue += changes[3 * x + 2];
        color = level(red) << 16 | level(green) << 8 | level(blue);
      }
    }
    painter.fill(left, top, view.width() - left, height, color);
    Arrays.fill(changes, 0);
  }

  private static int level(float value) {
    return Math.max(0, Math.min(255, (int) (value + 0.5f)));
  }
}
