package org.rankline.trace.render.measure;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.trace.Times;
import org.rankline.trace.analysis.Efficiency;
import org.rankline.trace.analysis.Efficiency.Rank;
import org.rankline.trace.analysis.Phrases;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/**
 * How each rank spent a range, as stacked bars. Where ranks outnumber the room, a bar is the mean
 * of several, with a whisker from their least to most useful time so that no outlier is lost.
 */
public final class TimeChart {
  private static final int LEFT = 52;
  private static final int TOP = 30;
  private static final int RIGHT = 14;
  private static final int BOTTOM = 22;
  private static final int NARROWEST = 4;
  private static final int SWATCH = 11;

  /** The parts of a bar, from the bottom. */
  private enum Part {
    USEFUL("useful", 0x3f8fd2, Rank::useful),
    WAITING("waiting", 0xf0a04b, Rank::waiting),
    MPI("other MPI", 0x9aa3af, Rank::mpi),
    TRACER("tracer", 0x7b52ab, Rank::tracer);

    private final String title;
    private final int color;
    private final ToLongFunction<Rank> nanos;

    Part(String title, int color, ToLongFunction<Rank> nanos) {
      this.title = title;
      this.color = color;
      this.nanos = nanos;
    }

    double mean(List<Rank> ranks) {
      return ranks.stream().mapToDouble(nanos::applyAsLong).average().orElseThrow();
    }

    /** Waiting is striped, so that colour is not the only signal. */
    void fill(Surface surface, int x, int y, int width, int height) {
      surface.fill(x, y, width, height, color);
      for (int line = y + Math.floorMod(-y, 4); this == WAITING && line < y + height; line += 4) {
        surface.fill(x, line, width, 1, Colors.edge(color));
      }
    }
  }

  private final List<Rank> ranks;
  private final long length;
  private final int width;
  private final int height;
  private final int perBar;
  private final int bars;

  /** A chart of this size, in pixels, of at least one rank and a range that has a length. */
  public TimeChart(Efficiency efficiency, int width, int height) {
    ranks = efficiency.ranks();
    length = efficiency.range().length();
    this.width = Math.max(NARROWEST, width - LEFT - RIGHT);
    this.height = Math.max(1, height - TOP - BOTTOM);
    perBar = (ranks.size() - 1) / (this.width / NARROWEST) + 1;
    bars = (ranks.size() - 1) / perBar + 1;
  }

  /** The rank with the most useful time in the bar at this column. */
  public Rank busiestAt(int x) {
    return Collections.max(at(x), Comparator.comparingLong(Rank::useful));
  }

  /** The bar at this column, in words. */
  public String describe(int x) {
    List<Rank> bar = at(x);
    return Phrases.ranks(bar.stream().mapToInt(Rank::process))
        + (bar.size() > 1 ? ", on average: " : ": ")
        + Stream.of(Part.values())
            .filter(part -> part.mean(bar) > 0)
            .map(part -> part.title + " " + Times.duration(Math.round(part.mean(bar))))
            .collect(Collectors.joining(", "));
  }

  private List<Rank> at(int x) {
    return bar(Math.max(0, Math.min(bars - 1, (x - LEFT) * bars / width)));
  }

  private List<Rank> bar(int number) {
    return ranks.subList(number * perBar, Math.min(ranks.size(), (number + 1) * perBar));
  }

  /** Draws it with its background. */
  public void draw(Surface surface, Theme theme) {
    surface.fill(0, 0, LEFT + width + RIGHT, TOP + height + BOTTOM, theme.background());
    drawKey(surface, theme);
    for (int percent = 0; percent <= 100; percent += 50) {
      int y = y(length * (percent / 100.0));
      surface.fill(LEFT - 3, y, width + 3, 1, theme.grid());
      surface.text(percent + "%", LEFT - 6 - surface.width(percent + "%"), y, theme.faint());
    }
    surface.text("rank", 8, TOP + height + BOTTOM / 2 + 2, theme.faint());
    int room = surface.width(ranks.get(ranks.size() - 1).process() + "00");
    int labelled = Integer.highestOneBit(2 * (room * bars / width) + 1);
    for (int number = 0; number < bars; number++) {
      int x = LEFT + number * width / bars;
      int gap = width / bars > 5 ? 1 + width / bars / 8 : 0;
      int wide = LEFT + (number + 1) * width / bars - x - gap;
      drawBar(surface, bar(number), x, wide, theme);
      String label = Integer.toString(bar(number).get(0).process());
      int left = x + (wide - surface.width(label)) / 2;
      if (number % labelled == 0 && left + surface.width(label) <= LEFT + width + RIGHT) {
        surface.text(label, left, TOP + height + BOTTOM / 2 + 2, theme.faint());
      }
    }
  }

  private void drawKey(Surface surface, Theme theme) {
    int x = 8;
    for (Part part : Part.values()) {
      if (part != Part.TRACER || part.mean(ranks) > 0) {
        part.fill(surface, x, 12 - SWATCH / 2, SWATCH, SWATCH);
        surface.text(part.title, x + SWATCH + 4, 12, theme.text());
        x += SWATCH + 16 + surface.width(part.title);
      }
    }
    if (perBar > 1) {
      surface.text(
          "A bar is the mean of "
              + perBar
              + " ranks; a whisker spans their least to most useful time.",
          x,
          12,
          theme.faint());
    }
  }

  private void drawBar(Surface surface, List<Rank> bar, int x, int wide, Theme theme) {
    double below = 0;
    for (Part part : Part.values()) {
      double above = below + part.mean(bar);
      part.fill(surface, x, y(above), wide, y(below) - y(above));
      below = above;
    }
    if (perBar > 1) {
      LongSummaryStatistics useful = bar.stream().mapToLong(Rank::useful).summaryStatistics();
      surface.fill(
          x + 1, y(useful.getMax()), 1, y(useful.getMin()) - y(useful.getMax()), theme.text());
      surface.fill(x, y(useful.getMin()) - 1, wide - 1, 2, theme.text());
      surface.fill(x, y(useful.getMax()) - 1, wide - 1, 2, theme.text());
    }
  }

  private int y(double nanos) {
    return TOP + height - (int) Math.round(nanos / length * height);
  }
}
