package org.rankline.trace.index.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.rankline.trace.index.open.RandomTrace;
import org.rankline.trace.index.open.RandomTrace.Order;
import org.rankline.trace.index.open.RandomTrace.Style;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * Sketches of random traces, against a {@link LinearScan}. A sketch may move time or an event into
 * the next cell, so each window of cells is held between what lies one cell inside and outside of
 * it.
 */
class DownsamplerTest {
  private static final double ROUNDING = 1e-3;

  private record View(TimeRange range, int cells, BitSet hidden) {
    double cellNanos() {
      return (double) range.length() / cells;
    }

    boolean shows(Drawable drawable) {
      return !hidden.get(drawable.category());
    }

    boolean isWide(Drawable state) {
      return state.end() - state.start() >= cellNanos();
    }

    /** The range, and a cell more on either side. */
    TimeRange padded() {
      long margin = (long) cellNanos() + 2;
      return new TimeRange(range.from() - margin, range.to() + margin);
    }

    /** Where a cell begins, in nanoseconds from the start of the padded range. */
    double edge(int cell) {
      return range.from() - padded().from() + cell * cellNanos();
    }
  }

  @Property(seed = "4", tries = 40, shrinking = ShrinkingMode.OFF)
  void sketchesKeepWideStatesAndConserveTheRest(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 100) int hundreds, @ForAll Style style)
      throws IOException {
    RandomTrace trace = new RandomTrace(seed, 100 * hundreds, 2, style, Order.BY_END);
    LinearScan scan = new LinearScan(trace);
    trace.indexed(
        query -> {
          for (int i = 0; i < 12; i++) {
            TimeRange range = i < 3 ? trace.extent : trace.range();
            BitSet hidden = new BitSet();
            for (int n = i % 3; n > 0; n--) {
              hidden.set(trace.random.nextInt(trace.categories.size()));
            }
            View view =
                new View(range, 1 + trace.random.nextInt(4 << trace.random.nextInt(9)), hidden);
            // Summaries know a hidden state's parent, but not what else may be open beneath it.
            boolean conserves = i % 3 == 0 || i % 3 == 1 && style == Style.LAYERED;
            Downsampler sketcher = query.sketcher(range, view.cells, hidden);
            for (int timeline = 0; timeline < 2 && range.length() > 0; timeline++) {
              DownsampledTable states = sketcher.sketch(timeline, DrawableKind.STATES);
              checkWide(scan, timeline, view, states);
              double[][] shares = shares(view, states, trace.categories.size(), 1 + ROUNDING);
              if (conserves) {
                checkTimes(scan, timeline, view, shares);
              }
              for (DrawableKind kind : List.of(DrawableKind.EVENTS, DrawableKind.LOOSE)) {
                DownsampledTable instants = sketcher.sketch(timeline, kind);
                shares = shares(view, instants, trace.categories.size(), Double.MAX_VALUE);
                checkCounts(scan.within(timeline, kind, view.padded()), view, shares);
              }
            }
          }
        });
  }

  private static void checkWide(LinearScan scan, int timeline, View view, DownsampledTable sketch) {
    assertEquals(
        scan.within(timeline, DrawableKind.STATES, view.range).stream()
            .filter(state -> view.shows(state) && view.isWide(state))
            .map(Drawable.State.class::cast)
            .map(s -> List.<Number>of(s.start(), s.end(), s.category(), s.depth()))
            .toList(),
        IntStream.range(0, sketch.states)
            .mapToObj(
                i ->
                    List.<Number>of(
                        sketch.starts[i], sketch.ends[i], sketch.categories[i], sketch.depths[i]))
            .toList(),
        view::toString);
  }

  /** Checks the order and size of the shares, and returns each category's sums before each cell. */
  private static double[][] shares(
      View view, DownsampledTable sketch, int categories, double mostInCell) {
    double[][] sums = new double[categories][view.cells + 1];
    double[] inCell = new double[view.cells];
    int previous = -1;
    for (int i = 0; i < sketch.shares; i++) {
      int cell = sketch.shareCells[i];
      int category = sketch.shareCategories[i];
      assertTrue(cell * categories + category > previous, () -> "out of order: " + view);
      previous = cell * categories + category;
      assertFalse(view.hidden.get(category));
      assertTrue(sketch.shareAmounts[i] >= 0, () -> "negative: " + view);
      sums[category][cell + 1] += sketch.shareAmounts[i];
      inCell[cell] += sketch.shareAmounts[i];
      assertTrue(inCell[cell] <= mostInCell, () -> "overfull: " + view);
    }
    for (double[] each : sums) {
      accumulate(each);
    }
    return sums;
  }

  /**
   * Shares must hold the time of the narrow states that are on top. They may also hold that of wide
   * ones on top, and of narrow ones under a wide one that overlaps them.
   */
  private static void checkTimes(LinearScan scan, int timeline, View view, double[][] shares) {
    Predicate<Drawable> narrow = state -> view.shows(state) && !view.isWide(state);
    Drawable[] top = scan.owners(timeline, view.padded(), view::shows);
    Drawable[] topNarrow = scan.owners(timeline, view.padded(), narrow);
    for (int category = 0; category < RandomTrace.STATE_CATEGORIES; category++) {
      double[] least = new double[top.length + 1];
      double[] most = new double[top.length + 1];
      for (int t = 0; t < top.length; t++) {
        boolean owns = top[t] != null && top[t].category() == category;
        boolean under = topNarrow[t] != null && topNarrow[t].category() == category;
        least[t + 1] = owns && narrow.test(top[t]) ? 1 / view.cellNanos() : 0;
        most[t + 1] = owns || under ? 1 / view.cellNanos() : 0;
      }
      checkWindows(view, accumulate(least), shares[category], accumulate(most));
    }
  }

  private static void checkCounts(List<Drawable> instants, View view, double[][] shares) {
    TimeRange padded = view.padded();
    for (int category = 0; category < shares.length; category++) {
      double[] counts = new double[(int) padded.length() + 1];
      for (Drawable each : instants) {
        if (each.category() == category && view.shows(each)) {
          counts[(int) (each.start() - padded.from()) + 1]++;
        }
      }
      checkWindows(view, accumulate(counts), shares[category], counts);
    }
  }

  private static void checkWindows(View view, double[] least, double[] shares, double[] most) {
    for (int width : new int[] {1, 3, 8, view.cells}) {
      for (int from = 0, to = width; to <= view.cells; from++, to++) {
        double found = shares[to] - shares[from];
        double low = least[(int) view.edge(to - 1)] - least[(int) view.edge(from + 1) + 1];
        double high = most[(int) view.edge(to + 1) + 1] - most[(int) view.edge(from - 1)];
        int cell = from;
        assertTrue(
            found >= low - ROUNDING && found <= high + ROUNDING,
            () ->
                "%s: %d cells from %d hold %f, not %f to %f"
                    .formatted(view, width, cell, found, low, high));
      }
    }
  }

  private static double[] accumulate(double[] values) {
    for (int i = 1; i < values.length; i++) {
      values[i] += values[i - 1];
    }
    return values;
  }
}
