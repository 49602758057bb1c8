package org.rankline.trace.render.painter;

/** Takes the shapes of a picture. Whatever lies outside it is cut off. */
interface Painter {
  void fill(int x, int y, int width, int height, int color);

  /** A filled rectangle whose outermost pixels have the colour {@code edge}. */
  default void box(int x, int y, int width, int height, int color, int edge) {
    fill(x, y, width, height, edge);
    fill(x + 1, y + 1, width - 2, height - 2, color);
  }

  /** Covers the whole picture, of this size, with a colour of an opacity up to 256. */
  void veil(int width, int height, int color, int opacity);

  /** Diagonal stripes over what is there. */
  void hatch(int x, int y, int width, int height, int color);

  /** Dark and light stripes that lean the other way, and let any colour show through. */
  void shade(int x, int y, int width, int height);

  /** A smooth line, one pixel wide, with an opacity up to 256. */
  void line(double x0, double y0, double x1, double y1, int color, int opacity);
}
