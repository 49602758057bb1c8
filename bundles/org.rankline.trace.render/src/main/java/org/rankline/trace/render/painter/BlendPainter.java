package org.rankline.trace.render.painter;

import java.util.Arrays;
import java.util.List;
import org.rankline.trace.index.query.Downsampler;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/** Paints bands too thin for shapes: a pixel gets the mean colour of all the time it covers. */
final class BlendPainter {
  /** With many lines each is sketched more coarsely, so that a frame's cost stays bounded. */
  private static final int CELLS_PER_FRAME = 1 << 18;

  private static final int MOST_DETAILED_BANDS = 2;
  private static final int ROUGH_CELLS = 8;
  private static final int GRAIN = 8;

  private final Painter painter;
  private final Blend blend;
  private final SamplePainter samples;
  private final boolean sampled;
  private final int[] ground;
  private final int cells;
  private final int roughCells;
  private final Downsampler fine;
  private final Downsampler rough;

  BlendPainter(Scene scene, Painter painter, SamplePainter samples, int bands) {
    Query query = scene.query();
    Viewport view = scene.view();
    Look look = scene.look();
    this.samples = samples;
    sampled = query.overview().samples() > 0;
    ground = new int[view.width()];
    Arrays.fill(ground, look.theme().background());
    this.painter = painter;
    blend = new Blend(view, look);
    roughCells = Math.min(view.width(), ROUGH_CELLS);
    cells = Math.min(view.width(), CELLS_PER_FRAME / Math.min(bands, view.height()) + 1);
    fine = query.sketcher(view.range(), cells, look.hidden()).grain(2);
    rough = query.sketcher(view.range(), roughCells, look.hidden()).grain(GRAIN);
  }

  /** Paints neighbouring bands that share their pixel lines, over the samples of the middle one. */
  void paint(List<Band> bands) {
    float each = 1f / bands.size();
    if (bands.size() <= MOST_DETAILED_BANDS) {
      bands.forEach(
          band -> blend.add(fine.sketch(band.timeline(), DrawableKind.STATES), cells, each));
    } else {
      // The rough mean of all, plus the detail that a fine sketch of one has beyond its rough one.
      bands.forEach(
          band -> blend.add(rough.sketch(band.timeline(), DrawableKind.STATES), roughCells, each));
      int one = bands.get(bands.size() / 2).timeline();
      blend.add(fine.sketch(one, DrawableKind.STATES), cells, 1);
      blend.add(rough.sketch(one, DrawableKind.STATES), roughCells, -1);
    }
    if (sampled) {
      samples.blend(bands.get(bands.size() / 2).timeline(), ground);
    }
    int top = (int) Math.floor(bands.get(0).top());
    blend.paint(
        painter,
        top,
        Math.max(1, (int) Math.floor(bands.get(bands.size() - 1).bottom()) - top),
        ground);
  }
}
