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
  private static final int CHANNELS = 4;

  /** Marks the background, in a channel of its own. */
  private static final int UNCOVERED = 1 << 24;

  private final Viewport view;
  private final Look look;

  /** For each column: how much of the background is left, then red, green and blue. */
  private final float[] changes;

  /** For each cell, the colour of the box that its shares cover. */
  private final int[] behind;

  private long[] openEnds = new long[16];
  private int[] openColors = new int[16];

  Blend(Viewport view, Look look) {
    this.view = view;
    this.look = look;
    changes = new float[CHANNELS * (view.width() + 1)];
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
    openColors[0] = UNCOVERED | look.theme().background();
    Arrays.fill(behind, 0, cells, openColors[0]);
    float perColumn = (float) cells / view.width();
    int open = 0;
    for (int i = 0; i < sketch.states; i++) {
      while (openEnds[open] <= sketch.starts[i]) {
        open--;
      }
      long end = Math.min(sketch.ends[i], openEnds[open]);
      int color = look.color(sketch.categories[i]);
      int left = view.columnWithin(sketch.starts[i]);
      int right = view.columnWithin(end);
      replace(left, right, openColors[open], color, weight);
      Arrays.fill(behind, Math.round(left * perColumn), Math.round(right * perColumn), color);
      openEnds[++open] = end;
      openColors[open] = color;
    }
  }

  private void replace(int left, int right, int old, int color, float amount) {
    for (int channel = 0, shift = 24; channel < CHANNELS; channel++, shift -= 8) {
      float change = ((color >> shift & 255) - (old >> shift & 255)) * amount;
      changes[CHANNELS * left + channel] += change;
      changes[CHANNELS * right + channel] -= change;
    }
  }

  /** Paints the line over these colours, one for each column, and begins a new one. */
  void paint(Painter painter, int top, int height, int[] ground) {
    int background = look.theme().background();
    float uncovered = 1;
    float red = background >> 16;
    float green = background >> 8 & 255;
    float blue = background & 255;
    int color = background;
    int left = 0;
    for (int x = 0, at = 0; x < view.width(); x++, at += CHANNELS) {
      if (x == 0
          || ground[x] != ground[x - 1]
          || changes[at] != 0
          || changes[at + 1] != 0
          || changes[at + 2] != 0
          || changes[at + 3] != 0) {
        painter.fill(left, top, x - left, height, color);
        left = x;
        uncovered += changes[at];
        red += changes[at + 1];
        green += changes[at + 2];
        blue += changes[at + 3];
        int under = ground[x];
        color =
            level(red + uncovered * ((under >> 16) - (background >> 16))) << 16
                | level(green + uncovered * ((under >> 8 & 255) - (background >> 8 & 255))) << 8
                | level(blue + uncovered * ((under & 255) - (background & 255)));
      }
    }
    painter.fill(left, top, view.width() - left, height, color);
    Arrays.fill(changes, 0);
  }

  private static int level(float value) {
    return Math.max(0, Math.min(255, (int) (value + 0.5f)));
  }
}
