package org.rankline.trace.render;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.index.Kind;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Sketch;
import org.rankline.trace.index.Sketcher;

/**
 * Paints bands too thin for shapes: a pixel gets the mean colour of all the time it covers. Colours
 * are kept as changes from one column to the next, so a band costs what is in it, not its width.
 */
final class BlendPainter {
  /** With very many bands each is sketched more coarsely, so that a frame's cost stays bounded. */
  private static final int CELLS_PER_FRAME = 1 << 19;

  private static final int LEAST_CELLS = 32;
  private static final int GRAIN = 8;

  private final Viewport view;
  private final Look look;
  private final Painter painter;
  private final Sketcher sketcher;
  private final int cells;

  /** The column at which each cell begins. */
  private final int[] edges;

  /** For each cell, the colour of the box that its shares cover. */
  private final int[] behind;

  /** Red, green and blue for each column. */
  private final float[] changes;

  private long[] openEnds = new long[16];
  private int[] openColors = new int[16];

  BlendPainter(Query query, Viewport view, Look look, Painter painter, int bands) {
    this.view = view;
    this.look = look;
    this.painter = painter;
    cells = Math.min(view.width(), Math.max(LEAST_CELLS, CELLS_PER_FRAME / bands));
    sketcher = query.sketcher(view.range(), cells, look.hidden()).grain(GRAIN);
    edges = IntStream.rangeClosed(0, cells).map(cell -> cell * view.width() / cells).toArray();
    behind = new int[cells];
    changes = new float[3 * (view.width() + 1)];
  }

  /** Paints neighbouring bands that share their pixel lines. */
  void paint(List<Band> bands) {
    Arrays.fill(changes, 0);
    for (Band band : bands) {
      Sketch sketch = sketcher.sketch(band.timeline(), Kind.STATES);
      addBoxes(sketch);
      addShares(sketch);
    }
    int top = (int) Math.floor(bands.get(0).top());
    int height = Math.max(1, (int) Math.floor(bands.get(bands.size() - 1).bottom()) - top);
    float each = 1f / bands.size();
    int color = look.theme().background();
    float red = color >> 16;
    float green = color >> 8 & 255;
    float blue = color & 255;
    int left = 0;
    for (int x = 0; x < view.width(); x++) {
      if (changes[3 * x] != 0 || changes[3 * x + 1] != 0 || changes[3 * x + 2] != 0) {
        painter.fill(left, top, x - left, height, color);
        left = x;
        red += changes[3 * x] * each;
        green += changes[3 * x + 1] * each;
        blue += changes[3 * x + 2] * each;
        color = level(red) << 16 | level(green) << 8 | level(blue);
      }
    }
    painter.fill(left, top, view.width() - left, height, color);
  }

  private static int level(float value) {
    return Math.max(0, Math.min(255, (int) (value + 0.5f)));
  }

  /** Each box takes the place of the one around it; one that outlasts that is cut off with it. */
  private void addBoxes(Sketch sketch) {
    if (sketch.states >= openEnds.length) {
      openEnds = new long[2 * sketch.states];
      openColors = new int[2 * sketch.states];
    }
    openEnds[0] = Long.MAX_VALUE;
    openColors[0] = look.theme().background();
    Arrays.fill(behind, openColors[0]);
    int open = 0;
    for (int i = 0; i < sketch.states; i++) {
      while (openEnds[open] <= sketch.starts[i]) {
        open--;
      }
      long end = Math.min(sketch.ends[i], openEnds[open]);
      int color = look.color(sketch.categories[i]);
      int left = column(sketch.starts[i]);
      int right = column(end);
      replace(left, right, openColors[open], color, 1);
      Arrays.fill(behind, cell(left), cell(right), color);
      openEnds[++open] = end;
      openColors[open] = color;
    }
  }

  private void addShares(Sketch sketch) {
    for (int i = 0; i < sketch.shares; i++) {
      int cell = sketch.shareCells[i];
      int color = look.color(sketch.shareCategories[i]);
      replace(
          edges[cell],
          edges[cell + sketch.shareWidths[i]],
          behind[cell],
          color,
          sketch.shareAmounts[i]);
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

  private int cell(int column) {
    return (column * cells + view.width() / 2) / view.width();
  }
}
