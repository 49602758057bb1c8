package org.rankline.trace.render.painter;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Viewport;

/** Collects shapes and text as SVG elements. */
final class Svg implements Painter, Surface {
  static final int FONT_SIZE = 12;

  /** The reader's font is not known; few are wider than this on average. */
  private static final double LETTER_WIDTH = 7.4;

  private final StringBuilder elements = new StringBuilder();
  private boolean hasShade;

  int length() {
    return elements.length();
  }

  @Override
  public void fill(int x, int y, int width, int height, int color) {
    if (width > 0 && height > 0) {
      elements.append("<rect x=\"" + x + "\" y=\"" + y + "\" width=\"" + width + "\" height=\"");
      elements.append(height + "\" fill=\"" + hex(color) + "\"/>\n");
    }
  }

  @Override
  public void veil(int width, int height, int color, int opacity) {
    add(
        "<rect width=\"%d\" height=\"%d\" fill=\"%s\" opacity=\"%.2f\"/>\n",
        width, height, hex(color), opacity / 256.0);
  }

  @Override
  public void hatch(int x, int y, int width, int height, int color) {
    if (width > 0) {
      add("<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><path d=\"", x, y, width, height);
      for (int at = 0; at < width + height; at += Raster.HATCH_PERIOD) {
        add("M%d 0l%d %d", at, -height, height);
      }
      add("\" stroke=\"%s\"/></svg>\n", hex(color));
    }
  }

  @Override
  public void shade(int x, int y, int width, int height) {
    if (width <= 0 || height <= 0) {
      return;
    }
    if (!hasShade) {
      hasShade = true;
      add(
          "<pattern id=\"waiting\" width=\"%d\" height=\"%1$d\" patternUnits=\"userSpaceOnUse\""
              + " patternTransform=\"skewX(45)\"><g opacity=\"%.2f\">"
              + "<rect width=\"2\" height=\"%1$d\"/>"
              + "<rect x=\"2\" width=\"1\" height=\"%1$d\" fill=\"#ffffff\"/></g></pattern>\n",
          Raster.SHADE_PERIOD, Raster.SHADE_OPACITY / 256.0);
    }
    add(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"url(#waiting)\"/>\n",
        x, y, width, height);
  }

  @Override
  public void line(double x0, double y0, double x1, double y1, int color, int opacity) {
    add(
        "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" opacity=\"%.2f\"/>\n",
        x0, y0, x1, y1, hex(color), opacity / 256.0);
  }

  @Override
  public void text(String text, int x, int middle, int color) {
    add("<text x=\"%d\" y=\"%d\" fill=\"%s\">", x, middle + FONT_SIZE / 3, hex(color));
    text.codePoints().forEach(this::addEscaped);
    elements.append("</text>\n");
  }

  private void addEscaped(int letter) {
    boolean allowed =
        letter >= ' ' && (letter < 0xd800 || letter > 0xdfff && letter >> 1 != 0x7fff);
    switch (letter) {
      case '<' -> elements.append("&lt;");
      case '>' -> elements.append("&gt;");
      case '&' -> elements.append("&amp;");
      default -> elements.appendCodePoint(allowed ? letter : ' ');
    }
  }

  @Override
  public int width(String text) {
    return (int) Math.ceil(text.length() * LETTER_WIDTH);
  }

  /** Drops the shapes so far for an image of the viewport. */
  void replaceWith(byte[] png, Viewport view) {
    elements.setLength(0);
    add(
        "<image width=\"%d\" height=\"%d\" href=\"data:image/png;base64,",
        view.width(), view.height());
    elements.append(Base64.getEncoder().encodeToString(png)).append("\"/>\n");
  }

  /** A whole document of these elements, around those of the plot. */
  String document(int width, int height, Svg plot, int gutter, Viewport view) {
    String nested =
        String.format(
            Locale.ROOT,
            "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n%s</svg>\n",
            gutter,
            Margins.RULER_HEIGHT,
            view.width(),
            view.height(),
            plot.elements);
    return document(width, height, nested);
  }

  /** A whole document of these elements, after some others. */
  String document(int width, int height, String before) {
    return String.format(
        Locale.ROOT,
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %1$d %2$d" \
        font-family="sans-serif" font-size="%d">
        %s%s</svg>
        """,
        width,
        height,
        FONT_SIZE,
        before,
        elements);
  }

  private void add(String format, Object... values) {
    elements.append(String.format(Locale.ROOT, format, values));
  }

  private static String hex(int color) {
    return "#" + HexFormat.of().toHexDigits(color, 6);
  }
}
