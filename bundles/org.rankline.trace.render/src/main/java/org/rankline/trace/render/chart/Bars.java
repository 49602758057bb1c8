package org.rankline.trace.render.chart;

import java.util.function.IntUnaryOperator;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/** Where the bars of a chart by rank stand. Where ranks outnumber the room, a bar has several. */
public final class Bars {
  private static final int RIGHT = 14;

  private final int ranks;
  private final int left;
  private final int width;
  private final int ranksPerBar;
  private final int count;

  /** Bars for at least one rank, from the column {@code left} to near the chart's edge. */
  Bars(int ranks, int left, int chartWidth, int narrowest) {
    this.ranks = ranks;
    this.left = left;
    width = Math.max(narrowest, chartWidth - left - RIGHT);
    ranksPerBar = (ranks - 1) / (width / narrowest) + 1;
    count = (ranks - 1) / ranksPerBar + 1;
  }

  public int count() {
    return count;
  }

  /** The bar nearest to this column. */
  public int at(int x) {
    return Math.max(0, Math.min(count - 1, ((x - left + 1) * count - 1) / width));
  }

  /** The bar's first column. */
  public int left(int bar) {
    return left + bar * width / count;
  }

  /** The bar's width, without the gap after it. */
  public int width(int bar) {
    return left(bar + 1) - left(bar) - (width / count > 5 ? 1 + width / count / 8 : 0);
  }

  int width() {
    return width;
  }

  int ranksPerBar() {
    return ranksPerBar;
  }

  /** The index of the bar's first rank; for the bar after the last, the number of ranks. */
  int first(int bar) {
    return Math.min(ranks, bar * ranksPerBar);
  }

  /** Writes the first rank of as many bars as there is room for, given the rank of an index. */
  void drawRanks(Surface surface, IntUnaryOperator rank, int middle, Theme theme) {
    surface.text("rank", 8, middle, theme.faint());
    int room = surface.width(rank.applyAsInt(ranks - 1) + "00");
    int step = Integer.highestOneBit(2 * (room * count / width) + 1);
    for (int bar = 0; bar < count; bar += step) {
      String label = Integer.toString(rank.applyAsInt(first(bar)));
      int x = left(bar) + (width(bar) - surface.width(label)) / 2;
      if (x + surface.width(label) <= left + width + RIGHT) {
        surface.text(label, x, middle, theme.faint());
      }
    }
  }
}
