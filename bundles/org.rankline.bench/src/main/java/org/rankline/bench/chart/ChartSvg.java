package org.rankline.bench.chart;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a picture as SVG, with its labels as text. */
public final class ChartSvg implements Pen {
  private static final int FONT = 13;

  private final XMLStreamWriter xml;
  private Exception failure;

  private ChartSvg(XMLStreamWriter xml) {
    this.xml = xml;
  }

  /** Writes the document, in light colours. */
  public static void write(Picture picture, int width, int height, OutputStream out)
      throws IOException {
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("svg");
      xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
      xml.writeAttribute("width", Integer.toString(width));
      xml.writeAttribute("height", Integer.toString(height));
      xml.writeAttribute("viewBox", "0 0 " + width + " " + height);
      xml.writeAttribute("font-family", "Helvetica, Arial, sans-serif");
      xml.writeAttribute("font-size", Integer.toString(FONT));
      ChartSvg pen = new ChartSvg(xml);
      picture.draw(pen, Palette.LIGHT, width, height);
      if (pen.failure != null) {
        throw new IOException(pen.failure.getMessage(), pen.failure);
      }
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public int lineHeight() {
    return FONT + 5;
  }

  /** An estimate on the wide side, since the viewer chooses the font. */
  @Override
  public int width(String text) {
    return (int) (FONT * text.codePoints().mapToDouble(c -> c < 0x2e80 ? 0.6 : 1).sum());
  }

  @Override
  public void text(String text, int x, int y, int colour) {
    element("text", text, "x", "" + x, "y", "" + (y + FONT), "fill", hex(colour));
  }

  @Override
  public void line(int colour, int thickness, int... points) {
    String width = Integer.toString(thickness);
    element(
        "polyline",
        "",
        "points",
        list(points),
        "fill",
        "none",
        "stroke",
        hex(colour),
        "stroke-width",
        width);
  }

  @Override
  public void fill(int colour, int alpha, int... points) {
    String opacity = Double.toString(Math.round(alpha / 2.55) / 100.0);
    element("polygon", "", "points", list(points), "fill", hex(colour), "fill-opacity", opacity);
  }

  @Override
  public void ring(int colour, int thickness, int x, int y, int radius) {
    element(
        "circle",
        "",
        "cx",
        "" + x,
        "cy",
        "" + y,
        "r",
        "" + radius,
        "fill",
        "none",
        "stroke",
        hex(colour),
        "stroke-width",
        "" + thickness);
  }

  @Override
  public void raster(int x, int y, int side, int[] colours) {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, side, side, colours, 0, side);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", png);
    } catch (IOException e) {
      failure = e;
    }
    String data = "data:image/png;base64," + Base64.getEncoder().encodeToString(png.toByteArray());
    element(
        "image", "", "x", "" + x, "y", "" + y, "width", "" + side, "height", "" + side, "href",
        data);
  }

  private void element(String name, String text, String... attributes) {
    try {
      xml.writeCharacters("\n");
      xml.writeStartElement(name);
      for (int i = 0; i < attributes.length; i += 2) {
        xml.writeAttribute(attributes[i], attributes[i + 1]);
      }
      xml.writeCharacters(text.replaceAll("[\\p{Cc}\\p{Cs}\\ufffe\\uffff]", "\ufffd"));
      xml.writeEndElement();
    } catch (XMLStreamException e) {
      failure = e;
    }
  }

  private static String list(int[] points) {
    return Arrays.stream(points).mapToObj(Integer::toString).collect(Collectors.joining(" "));
  }

  private static String hex(int colour) {
    return String.format("#%06x", colour);
  }
}
