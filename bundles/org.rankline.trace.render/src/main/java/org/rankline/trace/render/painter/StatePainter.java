package org.rankline.trace.render.painter;

import java.util.Arrays;
import org.rankline.trace.index.query.DownsampledTable;
import org.rankline.trace.index.query.Downsampler;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/**
 * Paints the states and events of bands, and has their samples painted in the room that is left. A
 * state of a pixel or more is a box. Narrower ones stand in their column as a stack, each as tall
 * as its share of that column's time.
 */
final class StatePainter {
  /** Where 32 states or more lie within so many pixels, those pixels show one stack. */
  private static final int GRAIN = 8;

  private static final int LEAST_STACK = 2;
  private static final int LEAST_OUTLINED = 4;

  private final Query query;
  private final Viewport view;
  private final Look look;
  private final Painter painter;
  private final Labels labels;
  private final Downsampler sketcher;

  /** For each column, the line below the boxes' visible strips. */
  private final int[] roofs;

  private final SamplePainter samples;
  private boolean sampled;

  StatePainter(Scene scene, Painter painter, Labels labels, SamplePainter samples) {
    query = scene.query();
    view = scene.view();
    look = scene.look();
    this.samples = samples;
    this.painter = painter;
    this.labels = labels;
    sketcher = query.sketcher(view.range(), view.width(), look.hidden()).grain(GRAIN);
    roofs = new int[view.width()];
  }

  void paint(Band band) {
    DownsampledTable sketch = sketcher.sketch(band.timeline(), DrawableKind.STATES);
    int depths = query.depths(band.timeline());
    Arrays.fill(roofs, band.first());
    sampled = query.overview().samples() > 0 && query.samples(band.timeline()).count() > 0;
    if (sampled) {
      Arrays.fill(samples.tops, band.first());
      Arrays.fill(samples.bottoms, band.last());
    }
    for (int i = 0; i < sketch.states; i++) {
      paintBox(band, sketch, i, depths);
    }
    for (int i = 0; i < sketch.shares; ) {
      i = paintStack(band.last(), sketch, i);
    }
    if (sampled) {
      samples.paint(band);
    }
    paintEvents(band, sketcher.sketch(band.timeline(), DrawableKind.EVENTS));
  }

  private void paintBox(Band band, DownsampledTable sketch, int i, int depths) {
    int left = view.column(sketch.starts[i]);
    int right = Math.max(left + 1, view.column(sketch.ends[i]));
    int top = band.roof(sketch.depths[i], depths);
    int inner = band.roof(sketch.depths[i] + 1, depths);
    int bottom = band.last();
    int color = look.color(sketch.categories[i]);
    if (right - left >= LEAST_OUTLINED && bottom - top >= LEAST_OUTLINED + 2) {
      painter.box(left, top, right - left, bottom - top, color, Colors.edge(color));
    } else {
      boolean faint = Math.abs(Colors.brightness(color) - background()) < 16;
      painter.fill(left, top, right - left, bottom - top, faint ? Colors.edge(color) : color);
    }
    left = Math.max(0, Math.min(left, view.width()));
    right = Math.max(left, Math.min(right, view.width()));
    Arrays.fill(roofs, left, right, inner);
    if (sampled) {
      int roof = look.isCall(sketch.categories[i]) ? bottom : band.sampleRoof(top);
      Arrays.fill(samples.tops, left, right, roof);
      bottom = roof - top >= Labels.HEIGHT ? roof : bottom;
    }
    if (i + 1 < sketch.states && sketch.starts[i + 1] < sketch.ends[i]) {
      if (inner - top >= Labels.HEIGHT) {
        bottom = Math.min(bottom, inner);
      } else {
        right = view.column(sketch.starts[i + 1]);
      }
    }
    labels.add(look.name(sketch.categories[i]), left, right, top, bottom, Colors.textOn(color));
  }

  private int background() {
    return Colors.brightness(look.theme().background());
  }

  /** Paints the shares of one column from {@code first} on, and returns where the next begin. */
  private int paintStack(int bottom, DownsampledTable sketch, int first) {
    int x = sketch.shareCells[first];
    int width = sketch.shareWidths[first];
    int room = bottom - roofs[x];
    int largest = first;
    int filled = 0;
    float sum = 0;
    int i = first;
    for (; i < sketch.shares && sketch.shareCells[i] == x && sketch.shareWidths[i] == width; i++) {
      sum += sketch.shareAmounts[i];
      int reached = Math.min(room, (int) (sum * room + 0.5f));
      if (reached > filled) {
        painter.fill(
            x, bottom - reached, width, reached - filled, look.color(sketch.shareCategories[i]));
        filled = reached;
      }
      largest = sketch.shareAmounts[i] > sketch.shareAmounts[largest] ? i : largest;
    }
    // A call too short to have a share of the column still leaves a mark to zoom in on.
    if (filled < LEAST_STACK && room > 2 * LEAST_STACK) {
      int color = Colors.edge(look.color(sketch.shareCategories[largest]));
      painter.fill(x, bottom - LEAST_STACK, width, LEAST_STACK, color);
      filled = LEAST_STACK;
    }
    if (sampled) {
      Arrays.fill(samples.bottoms, x, x + width, bottom - filled);
    }
    return i;
  }

  private void paintEvents(Band band, DownsampledTable sketch) {
    int size = Math.min(5, (band.last() - band.first()) / 2);
    int free = 0;
    for (int i = 0; i < sketch.shares; i++) {
      int x = sketch.shareCells[i];
      if (x >= free) {
        int color = look.color(sketch.shareCategories[i]);
        for (int line = 0; line <= size; line++) {
          int half = size - line;
          painter.fill(x - half, band.first() + line, 2 * half + 1, 1, Colors.edge(color));
          if (line > 0) {
            painter.fill(x - half + 1, band.first() + line, 2 * half - 1, 1, color);
          }
        }
        free = x + size;
      }
    }
  }
}
