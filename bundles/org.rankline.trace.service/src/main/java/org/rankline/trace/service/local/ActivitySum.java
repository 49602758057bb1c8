package org.rankline.trace.service.local;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.DownsampledTable;
import org.rankline.trace.index.query.Downsampler;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.chart.ActivityChart;
import org.rankline.trace.render.painter.FunctionActivity;
import org.rankline.trace.render.painter.Stacks;

/** Adds up what all timelines do, over the whole trace, for the overview strip. */
final class ActivitySum {
  private static final int MOST_CELLS = 2048;
  private static final int LEAST_CELLS = 128;
  private static final int CELLS_IN_ALL = 1 << 22;

  /** The categories with most time get a layer each; the others share one more. */
  private static final int MOST_LAYERS = 64;

  /** How many of a timeline's last loose halves are searched for the call that it ends in. */
  private static final int LOOK_BACK = 256;

  private final int cells;
  private final int[] categories;
  private final float[][] layers;
  private final Map<String, float[]> functions;

  /** Sketches every timeline once. */
  ActivitySum(Query query, Stacks stacks, Progress progress) {
    int timelines = query.overview().timelines().size();
    cells = Math.min(MOST_CELLS, Math.max(LEAST_CELLS, CELLS_IN_ALL / Math.max(1, timelines)));
    functions = FunctionActivity.sum(query, stacks, cells, progress);
    List<Optional<Drawable>> stuck =
        IntStream.range(0, timelines).mapToObj(timeline -> stuckCall(query, timeline)).toList();
    IntStream byTime =
        query.overview().totals().stream()
            .filter(tally -> tally.exclusive() > 0)
            .sorted(Comparator.comparingLong(Tally::exclusive).reversed())
            .mapToInt(Tally::category);
    IntStream neverEnded = stuck.stream().flatMap(Optional::stream).mapToInt(Drawable::category);
    categories = IntStream.concat(neverEnded, byTime).distinct().limit(MOST_LAYERS).toArray();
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
      int[] innermost = new int[cells];
      Arrays.fill(innermost, -1);
      int end = cell(query.overview().lastsUntil(timeline), range);
      stuck
          .get(timeline)
          .ifPresent(
              call ->
                  Arrays.fill(
                      innermost,
                      Math.min(end, cell(call.start(), range)),
                      end,
                      layerOf[call.category()]));
      add(
          sketcher.sketch(timeline, DrawableKind.STATES),
          innermost,
          range,
          layerOf,
          1f / timelines);
    }
  }

  /**
   * The MPI call that a timeline ends in. It is in no total, but a hang must not look like work.
   */
  private static Optional<Drawable> stuckCall(Query query, int timeline) {
    Cursor halves = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL);
    long all = halves.startsBefore(query.overview().extent().to());
    for (long at = all - 1; at >= Math.max(0, all - LOOK_BACK); at--) {
      halves.moveTo(at);
      if (halves.oddity() == Oddity.UNFINISHED_STATE
          && Look.mpiCall(query.overview().categories().get(halves.category())).isPresent()) {
        return Optional.of(halves.drawable());
      }
    }
    return Optional.empty();
  }

  /** Adds a timeline, of which {@code innermost} has the layer behind each cell's states, or -1. */
  private void add(
      DownsampledTable sketch, int[] innermost, TimeRange range, int[] layerOf, float weight) {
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
    return new ActivityChart(categories, layers, functions);
  }
}
