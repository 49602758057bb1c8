package org.rankline.trace.render.chart;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Efficiency.Rank;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/**
 * How each rank spent a range, as stacked bars. Where ranks outnumber the room, a bar is the mean
 * of several, with a whisker from their least to most useful time so that no outlier is lost.
 */
public final class TimeChart implements BarChart {
  private static final int LEFT = 52;
  private static final int TOP = 30;

  private static final int BOTTOM = 22;
  private static final int NARROWEST = 4;
  private static final int SWATCH = 11;

  /** The parts of a bar, from the bottom. */
  private enum Part {
    USEFUL("useful", 0x3f8fd2, Rank::useful),
    WAITING("waiting", 0xf0a04b, Rank::waiting),
    MPI("other MPI", 0x9aa3af, Rank::mpi),
    OFF_CORE("off the core", 0xd9675f, Rank::offCore),
    IDLE("idle", 0xd8c99b, Rank::idle),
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

  private final int height;
  private final Bars bars;

  /** A chart of this size, in pixels, of at least one rank and a range that has a length. */
  public TimeChart(Efficiency efficiency, int width, int height) {
    ranks = efficiency.ranks();
    length = efficiency.span().length();

    this.height = Math.max(1, height - TOP - BOTTOM);
    bars = new Bars(ranks.size(), LEFT, width, NARROWEST);
  }

  @Override
  public Bars bars() {
    return bars;
  }

  @Override
  public int leader(int bar) {
    return Collections.max(bar(bar), Comparator.comparingLong(Rank::useful)).process();
  }

  @Override
  public String describe(int number) {
    List<Rank> bar = bar(number);
    return Phrases.ranks(bar.stream().mapToInt(Rank::process))
        + (bar.size() > 1 ? ", on average: " : ": ")
        + Stream.of(Part.values())
            .filter(part -> part.mean(bar) > 0)
            .map(part -> part.title + " " + Times.duration(Math.round(part.mean(bar))))
            .collect(Collectors.joining(", "));
  }

  private List<Rank> bar(int number) {
    return ranks.subList(bars.first(number), bars.first(number + 1));
  }

  @Override
  public void draw(Surface surface, Theme theme) {

    drawKey(surface, theme);
    for (int percent = 0; percent <= 100; percent += height < 36 ? 100 : 50) {
      int y = y(length * (percent / 100.0));
      surface.fill(LEFT - 3, y, bars.width() + 3, 1, theme.grid());
      surface.text(percent + "%", LEFT - 6 - surface.width(percent + "%"), y, theme.faint());
    }
    bars.drawRanks(
        surface, index -> ranks.get(index).process(), TOP + height + BOTTOM / 2 + 2, theme);
    for (int number = 0; number < bars.count(); number++) {
      drawBar(surface, bar(number), bars.left(number), bars.width(number), theme);
    }
  }

  private void drawKey(Surface surface, Theme theme) {
    int x = 8;
    for (Part part : Part.values()) {
      if (part.compareTo(Part.MPI) <= 0 || part.mean(ranks) > 0) {
        part.fill(surface, x, 12 - SWATCH / 2, SWATCH, SWATCH);
        surface.text(part.title, x + SWATCH + 4, 12, theme.text());
        x += SWATCH + 16 + surface.width(part.title);
      }
    }
    if (bars.ranksPerBar() > 1) {
      surface.text(
          "A bar is the mean of "
              + bars.ranksPerBar()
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
    if (bars.ranksPerBar() > 1) {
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
