package org.rankline.trace.render.chart;

import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/** A chart with a bar for each rank, or for several. */
public interface BarChart {
  Bars bars();

  /** A bar in words. */
  String describe(int bar);

  /** The world rank that stands out in a bar. */
  int leader(int bar);

  /** Draws over the theme's background. */
  void draw(Surface surface, Theme theme);
}
