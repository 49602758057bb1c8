package org.rankline.trace.render.painter;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Viewport;

/** An image in memory, drawn with the JDK's fonts. */
final class ImageSurface implements Surface, AutoCloseable {
  private final BufferedImage image;
  private final Graphics2D graphics;
  private final FontMetrics metrics;

  ImageSurface(int width, int height) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, Svg.FONT_SIZE));
    metrics = graphics.getFontMetrics();
  }

  /** The frame's pixels, without labels, as a PNG file. */
  static byte[] png(Frame frame) throws IOException {
    Viewport view = frame.view();
    BufferedImage image =
        new BufferedImage(view.width(), view.height(), BufferedImage.TYPE_INT_RGB);
    image.getRaster().setDataElements(0, 0, view.width(), view.height(), frame.pixels());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(image, bytes);
    return bytes.toByteArray();
  }

  /** Draws the frame and its labels with their corner at this point. */
  void paste(Frame frame, int x, int y) {
    Viewport view = frame.view();
    image.getRaster().setDataElements(x, y, view.width(), view.height(), frame.pixels());
    graphics.translate(x, y);
    Labels.draw(frame.labels(), this);
    graphics.translate(-x, -y);
  }

  void write(OutputStream out) throws IOException {
    write(image, out);
  }

  private static void write(BufferedImage image, OutputStream out) throws IOException {
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", stream);
    }
  }

  @Override
  public void fill(int x, int y, int width, int height, int color) {
    graphics.setColor(new Color(color));
    graphics.fillRect(x, y, width, height);
  }

  @Override
  public void text(String text, int x, int middle, int color) {
    graphics.setColor(new Color(color));
    graphics.drawString(text, x, middle + (metrics.getAscent() - metrics.getDescent()) / 2);
  }

  @Override
  public int width(String text) {
    return metrics.stringWidth(text);
  }

  @Override
  public void close() {
    graphics.dispose();
  }
}
