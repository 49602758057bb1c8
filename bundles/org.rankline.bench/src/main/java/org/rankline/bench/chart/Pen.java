package org.rankline.bench.chart;

/** What a chart is drawn with. Colours are 0xRRGGBB, and points are x, y, x, y and so on. */
public interface Pen {
  /** The height of a line of text. */
  int lineHeight();

  /** The width of the text. */
  int width(String text);

  /** Draws text from its upper left corner. */
  void text(String text, int x, int y, int colour);

  /** Joins the points. */
  void line(int colour, int thickness, int... points);

  /** Fills a polygon; alpha runs from 0 to 255. */
  void fill(int colour, int alpha, int... points);

  /** Draws a circle round a point. */
  void ring(int colour, int thickness, int x, int y, int radius);

  /** Draws a square of colours, row after row, from its upper left corner. */
  void raster(int x, int y, int side, int[] colours);

  /** The closed outline of a rectangle. */
  static int[] box(int x, int y, int width, int height) {
    return new int[] {x, y, x + width, y, x + width, y + height, x, y + height, x, y};
  }
}
