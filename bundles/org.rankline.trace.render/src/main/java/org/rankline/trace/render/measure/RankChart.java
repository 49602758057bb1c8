package org.rankline.trace.render.measure;

import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/**
 * A bar for each rank. Where ranks outnumber the room, a bar stands for several: it is solid up to
 * their least, lighter up to their mean and lightest up to their most, so that no outlier is lost.
 */
public final class RankChart {
  private static final int LEFT = 78;
  private static final int TOP = 46;
  private static final int RIGHT = 14;
  private static final int BOTTOM = 22;
  private static final int NARROWEST = 3;

  private final RankAmounts amounts;
  private final int width;
  private final int height;
  private final int perBar;
  private final int bars;

  /** A chart of this size, in pixels, of at least one rank. */
  public RankChart(RankAmounts amounts, int width, int height) {
    this.amounts = amounts;
    this.width = Math.max(NARROWEST, width - LEFT - RIGHT);
    this.height = Math.max(1, height - TOP - BOTTOM);
    perBar = (amounts.size() - 1) / (this.width / NARROWEST) + 1;
    bars = (amounts.size() - 1) / perBar + 1;
  }

  /** The index of the rank with the most in the bar at this column. */
  public int indexAt(int x) {
    int from = barAt(x) * perBar;
    return amounts.most(from, end(from));
  }

  /** The bar at this column, in words. */
  public String describe(int x) {
    int from = barAt(x) * perBar;
    int to = end(from);
    String ranks = "ranks " + amounts.rank(from) + " to " + amounts.rank(to - 1) + ": ";
    return (to - from > 1 ? ranks : "") + amounts.describe(from, to);
  }

  private int barAt(int x) {
    return Math.max(0, Math.min(bars - 1, (x - LEFT) * bars / width));
  }

  private int end(int from) {
    return Math.min(amounts.size(), from + perBar);
  }

  /** Draws over the theme's background. */
  public void draw(Surface surface, String title, int color, Theme theme) {
    int count = amounts.size();
    double top = Math.max(1, amounts.amount(amounts.most(0, count)));
    String shared =
        perBar == 1 ? "" : "; a bar shows the least, mean and most of " + perBar + " ranks";
    surface.text(title + shared, 8, 11, theme.text());
    surface.text(amounts.describe(0, count), 8, 28, theme.faint());
    for (double level : new double[] {0, top / 2, top}) {
      String label = level == 0 ? "0" : amounts.format(level);
      surface.fill(LEFT, y(level, top), width, 1, theme.grid());
      surface.text(label, LEFT - 6 - surface.width(label), y(level, top), theme.faint());
    }
    int labelled = 1;
    while (labelled * width / bars < surface.width(amounts.rank(count - 1) + "00")) {
      labelled *= 2;
    }
    int solid = Colors.mix(color, theme.text(), 50);
    for (int bar = 0; bar < bars; bar++) {
      int from = bar * perBar;
      int to = end(from);
      int x = LEFT + bar * width / bars;
      int wide =
          LEFT + (bar + 1) * width / bars - x - (width / bars > 5 ? 1 + width / bars / 8 : 0);
      double[] levels = {
        amounts.amount(amounts.most(from, to)),
        amounts.mean(from, to),
        amounts.amount(amounts.least(from, to))
      };
      for (int i = 0; i < levels.length; i++) {
        int y = y(levels[i], top);
        surface.fill(
            x, y, wide, TOP + height - y, Colors.mix(theme.background(), solid, 116 + 70 * i));
      }
      String label = Integer.toString(amounts.rank(from));
      int left = x + (wide - surface.width(label)) / 2;
      if (bar % labelled == 0 && left + surface.width(label) <= LEFT + width + RIGHT) {
        surface.text(label, left, TOP + height + BOTTOM / 2, theme.faint());
      }
    }
    for (int x = 0; x < width; x += 8) {
      surface.fill(LEFT + x, y(amounts.mean(0, count), top), 4, 1, theme.text());
    }
  }

  private int y(double amount, double top) {
    return TOP + height - (int) Math.ceil(amount / top * height);
  }
}
