package org.rankline.trace.ui.messages;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.SizeClass;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/** A bar for each size class and, below it, the rate that it got and that the network gives. */
final class SizeChart {
  private static final int LEFT = 78;
  private static final int RIGHT = 26;
  private static final int TITLE = 28;
  private static final int BOTTOM = 22;
  private static final int FEWEST_COLUMNS = 6;
  private static final int MARK = 8;

  private final List<SizeClass> sizes;
  private final boolean timed;
  private final int width;
  private final int first;
  private final int columns;
  private final int barsHeight;
  private final int ratesTop;
  private final int ratesHeight;

  /** A chart of at least one class, with its rates or without. */
  SizeChart(List<SizeClass> sizes, boolean timed, int fullWidth, int fullHeight) {
    this.sizes = sizes;
    this.timed = timed;
    width = Math.max(1, fullWidth - LEFT - RIGHT);
    int used = power(sizes.get(sizes.size() - 1)) - power(sizes.get(0)) + 1;
    columns = Math.max(FEWEST_COLUMNS, used);
    first = Math.max(0, power(sizes.get(0)) - (columns - used) / 2);
    int room = Math.max(2, fullHeight - 2 * TITLE - BOTTOM - 4);
    barsHeight = timed ? room * 2 / 5 : room + TITLE + 4;
    ratesTop = TITLE + barsHeight + (timed ? TITLE + 4 : 0);
    ratesHeight = timed ? room - barsHeight : 0;
  }

  private static int power(SizeClass size) {
    return Long.SIZE - Long.numberOfLeadingZeros(size.least());
  }

  private int edge(int column) {
    return LEFT + column * width / columns;
  }

  private int left(SizeClass size) {
    return edge(power(size) - first);
  }

  private int right(SizeClass size) {
    return edge(power(size) - first + 1);
  }

  /** The position in the list of the class at this column, or -1. */
  int indexAt(int x) {
    for (int i = 0; i < sizes.size(); i++) {
      if (x >= left(sizes.get(i)) && x < right(sizes.get(i))) {
        return i;
      }
    }
    return -1;
  }

  /** Shades and underlines a class's column; call it before {@link #draw}. */
  void mark(Surface surface, SizeClass size, int color, Theme theme) {
    int wide = right(size) - left(size);
    int shade = Colors.mix(theme.background(), color, 24);
    surface.fill(left(size), TITLE, wide, barsHeight, shade);
    surface.fill(left(size), ratesTop, wide, ratesHeight, shade);
    surface.fill(left(size), ratesTop + ratesHeight + 1, wide, 2, color);
  }

  /** The network may be null. */
  void draw(Surface surface, Metric metric, NetworkRates network, Theme theme) {
    drawBars(surface, metric == Metric.BYTES ? Metric.BYTES : Metric.MESSAGES, theme);
    if (timed) {
      drawRates(surface, network, theme);
    }
    int step = 1;
    while (step < columns && step * width / columns < surface.width("512 MiB0")) {
      step++;
    }
    int base = ratesTop + ratesHeight;
    for (int column = 0; column <= columns; column++) {
      boolean labelled = column % step == 0;
      surface.fill(edge(column), base, 1, labelled ? 5 : 2, theme.faint());
      if (labelled) {
        String label = Amounts.bytes(Math.floor(Math.pow(2, first + column - 1)));
        surface.text(label, edge(column) - surface.width(label) / 2, base + 13, theme.faint());
      }
    }
  }

  private void drawBars(Surface surface, Metric metric, Theme theme) {
    surface.text((metric == Metric.BYTES ? "Bytes" : "Messages") + " by size", 8, 10, theme.text());
    double top = Math.max(1, sizes.stream().mapToDouble(s -> metric.of(s.flow())).max().orElse(1));
    level(surface, Amounts.of(metric, top), TITLE, theme);
    level(surface, barsHeight < 16 ? "" : "0", TITLE + barsHeight, theme);
    for (SizeClass size : sizes) {
      double value = metric.of(size.flow());
      int high = value == 0 ? 0 : Math.max(2, (int) Math.round(value / top * barsHeight));
      int wide = Math.max(1, right(size) - left(size) - 2);
      surface.fill(left(size) + 1, TITLE + barsHeight - high, wide, high, theme.accent());
    }
  }

  private void level(Surface surface, String label, int y, Theme theme) {
    surface.fill(LEFT, y, width, 1, theme.grid());
    surface.text(label, LEFT - 6 - surface.width(label), y, theme.faint());
  }

  /** NaN if it is not known. */
  private static double attainable(SizeClass size, NetworkRates network) {
    return network == null ? Double.NaN : size.attainable(network).orElse(Double.NaN);
  }

  private void drawRates(Surface surface, NetworkRates network, Theme theme) {
    drawKey(surface, network != null, theme);
    DoubleSummaryStatistics powers =
        sizes.stream()
            .flatMapToDouble(s -> DoubleStream.of(Metric.RATE.of(s.flow()), attainable(s, network)))
            .filter(rate -> rate > 0)
            .map(Math::log10)
            .summaryStatistics();
    if (powers.getCount() == 0) {
      level(surface, "no rate", ratesTop + ratesHeight, theme);
      return;
    }
    int low = (int) Math.floor(powers.getMin() - 0.1);
    int high = (int) Math.ceil(powers.getMax() + 0.1);
    int step = 1 + 17 * (high - low) / Math.max(1, ratesHeight);
    for (int power = high; power >= low; power--) {
      boolean labelled = (high - power) % step == 0;
      double rate = Math.pow(10, power);
      level(surface, labelled ? Amounts.rate(rate) : "", y(rate, low, high), theme);
    }
    for (SizeClass size : sizes) {
      int x = (left(size) + right(size)) / 2;
      double got = Metric.RATE.of(size.flow());
      double could = attainable(size, network);
      if (got > 0 && could > 0) {
        int one = y(got, low, high);
        int other = y(could, low, high);
        surface.fill(x, Math.min(one, other), 1, Math.abs(one - other), theme.faint());
        String share = Amounts.percent(got / could);
        if (x + MARK + surface.width(share) <= right(size) + width / columns / 2 - MARK) {
          surface.text(share, x + MARK, Math.min(one, ratesTop + ratesHeight - 8), theme.text());
        }
      }
      if (could > 0) {
        networkMark(surface, x, y(could, low, high), theme);
      }
      if (got > 0) {
        achievedMark(surface, x, y(got, low, high), theme);
      }
    }
  }

  private int y(double rate, int low, int high) {
    return ratesTop + (int) Math.round((high - Math.log10(rate)) / (high - low) * ratesHeight);
  }

  private void drawKey(Surface surface, boolean network, Theme theme) {
    int y = ratesTop - 16;
    surface.text("Rate by size", 8, y, theme.text());
    int x = 8 + surface.width("Rate by size") + 24;
    achievedMark(surface, x, y, theme);
    surface.text("achieved", x + 10, y, theme.faint());
    if (network) {
      x += surface.width("achieved") + 36;
      networkMark(surface, x, y, theme);
      surface.text("network can give", x + 14, y, theme.faint());
    }
  }

  private static void achievedMark(Surface surface, int x, int y, Theme theme) {
    surface.fill(x - MARK / 2, y - MARK / 2, MARK + 1, MARK + 1, theme.accent());
  }

  private static void networkMark(Surface surface, int x, int y, Theme theme) {
    surface.fill(x - MARK, y - 1, 2 * MARK + 1, 3, theme.text());
  }
}
