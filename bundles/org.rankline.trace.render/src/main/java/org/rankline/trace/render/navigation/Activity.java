package org.rankline.trace.render.navigation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.DownsampledTable;
import org.rankline.trace.index.query.Downsampler;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/** What took the time of all timelines together, from a run's start to its end. Immutable. */
public final class Activity {
  private static final int MOST_CELLS = 2048;
  private static final int LEAST_CELLS = 128;
  private static final int CELLS_IN_ALL = 1 << 22;

  /** The categories with most time get a layer each; the others share one more. */
  private static final int MOST_LAYERS = 64;

  private final int cells;
  private final int[] categories;
  private final float[][] layers;

  /** Sketches every timeline once. */
  public Activity(Query query, Progress progress) {
    int timelines = query.overview().timelines().size();
    cells = Math.min(MOST_CELLS, Math.max(LEAST_CELLS, CELLS_IN_ALL / Math.max(1, timelines)));
    categories =
        query.overview().totals().stream()
            .filter(tally -> tally.exclusive() > 0)
            .sorted(Comparator.comparingLong(Tally::exclusive).reversed())
            .limit(MOST_LAYERS)
            .mapToInt(Tally::category)
            .toArray();
    layers = new float[categories.length + 1][cells];
    int[] layerOf = new int[query.overview().categories().size()];
    Arrays.fill(layerOf, categories.length);
    for (int layer = 0; layer < categories.length; layer++) {
      layerOf[categories[layer]] = layer;
    }
    TimeRange range = Viewport.whole(query.overview());
    Downsampler sketcher = query.sketcher(range, cells, new BitSet());
    for (int timeline = 0; timeline < timelines; timeline++) {
      progress.checkCancelled();
      add(sketcher.sketch(timeline, DrawableKind.STATES), range, layerOf, 1f / timelines);
    }
  }

  private void add(DownsampledTable sketch, TimeRange range, int[] layerOf, float weight) {
    int[] innermost = new int[cells];
    Arrays.fill(innermost, -1);
    for (int i = 0; i < sketch.states; i++) {
      Arrays.fill(
          innermost,
          cell(sketch.starts[i], range),
          cell(sketch.ends[i], range),
          layerOf[sketch.categories[i]]);
    }
    for (int cell = 0; cell < cells; cell++) {
      if (innermost[cell] >= 0) {
        layers[innermost[cell]][cell] += weight;
      }
    }
    for (int i = 0; i < sketch.shares; i++) {
      int cell = sketch.shareCells[i];
      layers[layerOf[sketch.shareCategories[i]]][cell] += weight * sketch.shareAmounts[i];
      if (innermost[cell] >= 0) {
        layers[innermost[cell]][cell] -= weight * sketch.shareAmounts[i];
      }
    }
  }

  private int cell(long time, TimeRange range) {
    double cell = (double) (time - range.from()) / range.length() * cells;
    return (int) Math.max(0, Math.min(cells, cell + 0.5));
  }

  /** Lines of {@code 0xRRGGBB} pixels, with each column's shares stacked from the bottom. */
  public int[] paint(Look look, int width, int height) {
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
