package org.rankline.bench.chart;

/** What has one layout for screen, PNG and SVG. */
public interface Picture {
  /** Fills the whole area. */
  void draw(Pen pen, Palette colours, int width, int height);
}
