package org.rankline.trace.render;

import java.util.Arrays;
import java.util.List;
import org.rankline.trace.index.Kind;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Sketch;
import org.rankline.trace.index.Sketcher;

/** Paints bands too thin for shapes: a pixel gets the mean colour of all the time it covers. */
final class BlendPainter {
  /** With very many bands each is sketched more coarsely, so that a frame's cost stays bounded. */
  private static final int CELLS_PER_FRAME = 1 << 20;

  private static final int LEAST_CELLS = 16;

  private final Viewport view;
  private final Look look;
  private final Painter painter;
  private final Sketcher sketcher;
  private final int cells;
  private final int[] boxes;
  private final float[] red;
  private final float[] green;
  private final float[] blue;

  BlendPainter(Query query, Viewport view, Look look, Painter painter, int bands) {
    this.view = view;
    this.look = look;
    this.painter = painter;
    cells = Math.min(view.width(), Math.max(LEAST_CELLS, CELLS_PER_FRAME / bands));
    sketcher = query.sketcher(view.range(), cells, look.hidden());
    boxes = new int[cells];
    red = new float[cells];
    green = new float[cells];
    blue = new float[cells];
  }

  /** Paints neighbouring bands that share their pixel lines. */
  void paint(List<Band> bands) {
    Arrays.fill(red, 0);
    Arrays.fill(green, 0);
    Arrays.fill(blue, 0);
    bands.forEach(band -> add(sketcher.sketch(band.timeline(), Kind.STATES)));
    int top = (int) Math.floor(bands.get(0).top());
    int height = Math.max(1, (int) Math.floor(bands.get(bands.size() - 1).bottom()) - top);
    float each = 1f / bands.size();
    for (int cell = 0; cell < cells; cell++) {
      int color = level(red[cell] * each) << 16 | level(green[cell] * each) << 8;
      int left = cell * view.width() / cells;
      int right = (cell + 1) * view.width() / cells;
      painter.fill(left, top, right - left, height, color | level(blue[cell] * each));
    }
  }

  private static int level(float value) {
    return Math.max(0, Math.min(255, (int) (value + 0.5f)));
  }

  private void add(Sketch sketch) {
    Arrays.fill(boxes, look.theme().background());
    for (int i = 0; i < sketch.states; i++) {
      Arrays.fill(
          boxes, cell(sketch.starts[i]), cell(sketch.ends[i]), look.color(sketch.categories[i]));
    }
    for (int cell = 0; cell < cells; cell++) {
      add(cell, boxes[cell], 1);
    }
    for (int i = 0; i < sketch.shares; i++) {
      int cell = sketch.shareCells[i];
      add(cell, look.color(sketch.shareCategories[i]), sketch.shareAmounts[i]);
      add(cell, boxes[cell], -sketch.shareAmounts[i]);
    }
  }

  private void add(int cell, int color, float amount) {
    red[cell] += (color >> 16) * amount;
    green[cell] += (color >> 8 & 255) * amount;
    blue[cell] += (color & 255) * amount;
  }

  private int cell(long time) {
    return (int) Math.max(0, Math.min(cells, view.x(time) * cells / view.width() + 0.5));
  }
}
