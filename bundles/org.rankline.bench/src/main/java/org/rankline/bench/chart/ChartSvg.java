package org.rankline.bench.chart;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a chart as SVG, with its labels as text. */
public final class ChartSvg implements Pen {
  private static final int FONT = 13;

  private final XMLStreamWriter xml;
  private XMLStreamException failure;

  private ChartSvg(XMLStreamWriter xml) {
    this.xml = xml;
  }

  /** Writes the document, in light colours. */
  public static void write(Chart chart, int width, int height, OutputStream out)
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
      chart.draw(pen, Palette.LIGHT, width, height, OptionalInt.empty());
      if (pen.failure != null) {
        throw pen.failure;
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
