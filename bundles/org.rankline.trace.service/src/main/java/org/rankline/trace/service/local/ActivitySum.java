package org.rankline.trace.service.local;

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
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.chart.ActivityChart;

/** Adds up what all timelines do, over the whole trace, for the overview strip. */
final class ActivitySum {
  private static final int MOST_CELLS = 2048;
  private static final int LEAST_CELLS = 128;
  private static final int CELLS_IN_ALL = 1 << 22;

  /** The categories with most time get a layer each; the others share one more. */
  private static final int MOST_LAYERS = 64;

  private final int cells;
  private final int[] categories;
  private final float[][] layers;

  /** Sketches every timeline once. */
  ActivitySum(Query query, Progress progress) {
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

  ActivityChart chart() {
    return new ActivityChart(categories, layers);
  }
}
