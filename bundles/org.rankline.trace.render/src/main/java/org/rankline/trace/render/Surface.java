package org.rankline.trace.render;

/** Where text is drawn: a window, an image or a document, each with a font of its own. */
public interface Surface {
  void fill(int x, int y, int width, int height, int color);

  /** Draws the outermost pixels of a rectangle. */
  default void frame(int x, int y, int width, int height, int color) {
    fill(x, y, width, 1, color);
    fill(x, y + height - 1, width, 1, color);
    fill(x, y, 1, height, color);
    fill(x + width - 1, y, 1, height, color);
  }

  /** Draws a line of text from {@code x}, centred on the height {@code middle}. */
  void text(String text, int x, int middle, int color);

  int width(String text);
}
