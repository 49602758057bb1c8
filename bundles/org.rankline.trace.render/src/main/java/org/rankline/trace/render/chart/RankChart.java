package org.rankline.trace.render.chart;

import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/**
 * A bar for each rank. Where ranks outnumber the room, a bar stands for several: it is solid up to
 * their least, lighter up to their mean and lightest up to their most, so that no outlier is lost.
 */
public final class RankChart implements BarChart {
  private static final int LEFT = 78;
  private static final int TOP = 46;
  private static final int BOTTOM = 22;
  private static final int NARROWEST = 3;
  private static final int TICK_SPACING = 18;
  private static final int MOST_TICKS = 5;

  private final RankAmounts amounts;
  private final String title;
  private final int color;
  private final int height;
  private final Bars bars;

  /** A chart of this size, in pixels, of at least one rank. */
  public RankChart(RankAmounts amounts, String title, int color, int width, int height) {
    this.amounts = amounts;
    this.title = title;
    this.color = color;
    this.height = Math.max(1, height - TOP - BOTTOM);
    bars = new Bars(amounts.size(), LEFT, width, NARROWEST);
  }

  @Override
  public Bars bars() {
    return bars;
  }

  @Override
  public int leader(int bar) {
    return amounts.rank(amounts.most(bars.first(bar), bars.first(bar + 1)));
  }

  @Override
  public String describe(int bar) {
    int from = bars.first(bar);
    int to = bars.first(bar + 1);
    String ranks = "ranks " + amounts.rank(from) + " to " + amounts.rank(to - 1) + ": ";
    return (to - from > 1 ? ranks : "") + amounts.describe(from, to);
  }

  @Override
  public void draw(Surface surface, Theme theme) {
    int count = amounts.size();
    long top = Math.max(1, amounts.amount(amounts.most(0, count)));
    String shared =
        bars.ranksPerBar() == 1
            ? ""
            : "; a bar shows the least, mean and most of " + bars.ranksPerBar() + " ranks";
    surface.text(title + shared, 8, 11, theme.text());
    surface.text(amounts.describe(0, count), 8, 28, theme.faint());
    drawLevels(surface, top, theme);
    bars.drawRanks(surface, amounts::rank, TOP + height + BOTTOM / 2, theme);
    int solid = Colors.mix(color, theme.text(), 50);
    for (int bar = 0; bar < bars.count(); bar++) {
      int from = bars.first(bar);
      int to = bars.first(bar + 1);
      double[] levels = {
        amounts.amount(amounts.most(from, to)),
        amounts.mean(from, to),
        amounts.amount(amounts.least(from, to))
      };
      for (int i = 0; i < levels.length; i++) {
        int y = y(levels[i], top);
        int shade = Colors.mix(theme.background(), solid, 116 + 70 * i);
        surface.fill(bars.left(bar), y, bars.width(bar), TOP + height - y, shade);
      }
    }
    int mean = y(amounts.mean(0, count), top);
    for (int x = 0; x < bars.width(); x += 8) {
      surface.fill(LEFT + x, mean, 4, 1, theme.text());
    }
  }

  private void drawLevels(Surface surface, long top, Theme theme) {
    long step = roundStep(top / Math.max(1, Math.min(MOST_TICKS, (double) height / TICK_SPACING)));
    for (long level = 0; level >= 0 && level <= top; level += step) {
      String label = level == 0 ? "0" : amounts.tick(level, step, top);
      surface.fill(LEFT, y(level, top), bars.width(), 1, theme.grid());
      surface.text(label, LEFT - 6 - surface.width(label), y(level, top), theme.faint());
    }
  }

  /** The first of 1, 2, 5, 10, 20 and so on that is no less. */
  private static long roundStep(double least) {
    for (double power = 1; ; power *= 10) {
      for (int factor : new int[] {1, 2, 5}) {
        if (power * factor >= least) {
          return (long) (power * factor);
        }
      }
    }
  }

  private int y(double amount, double top) {
    return TOP + height - (int) Math.ceil(amount / top * height);
  }
}
