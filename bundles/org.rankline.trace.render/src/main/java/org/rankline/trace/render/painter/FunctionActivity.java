package org.rankline.trace.render.painter;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Viewport;

/** Estimates what all timelines compute over the whole trace, from a bounded number of samples. */
public final class FunctionActivity {
  private static final int MOST_FUNCTIONS = 32;

  /** The samples of so many frames are read. */
  private static final int FRAMES = 8;

  private FunctionActivity() {}

  /** For the functions with most time, in that order, the share of each of so many cells. */
  public static Map<String, float[]> sum(Query query, Stacks stacks, int cells, Progress progress) {
    Map<String, float[]> byName = new LinkedHashMap<>();
    if (query.overview().samples() == 0) {
      return byName;
    }
    Viewport view = Viewport.of(query.overview(), cells, 1);
    int timelines = query.overview().timelines().size();
    double[] totals = new double[stacks.names()];
    for (int timeline = 0; timeline < timelines; timeline++) {
      progress.checkCancelled();
      SampleWalk walk = new SampleWalk(query.samples(timeline), view, timelines / FRAMES);
      while (walk.next()) {
        totals[stacks.activity(walk.context)] += walk.context == 0 ? 0 : walk.to - walk.from;
      }
    }
    float[][] layers = new float[totals.length][];
    IntStream.range(0, totals.length)
        .filter(function -> totals[function] > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(function -> -totals[function]))
        .limit(MOST_FUNCTIONS)
        .forEachOrdered(
            function -> {
              layers[function] = new float[cells];
              byName.put(stacks.name(function), layers[function]);
            });
    SampleCells shares = new SampleCells(view, totals.length);
    for (int timeline = 0; timeline < timelines; timeline++) {
      progress.checkCancelled();
      shares.fill(
          new SampleWalk(query.samples(timeline), view, timelines / FRAMES),
          context ->
              context == 0 || layers[stacks.activity(context)] == null
                  ? -1
                  : stacks.activity(context),
          () -> add(shares, layers, 1f / timelines));
    }
    return byName;
  }

  private static void add(SampleCells shares, float[][] layers, float weight) {
    for (int i = 0; i < shares.size(); i++) {
      for (int cell = shares.left(); cell < shares.right(); cell++) {
        layers[shares.key(i)][cell] += weight * shares.share(i);
      }
    }
  }
}
