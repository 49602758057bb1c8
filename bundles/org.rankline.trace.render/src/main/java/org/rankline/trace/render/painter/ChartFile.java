package org.rankline.trace.render.painter;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.rankline.trace.render.Surface;

/** A chart as the bytes of a file. Needs no display. */
public final class ChartFile {
  private ChartFile() {}

  public static byte[] png(int width, int height, Consumer<Surface> chart) throws IOException {
    try (ImageSurface surface = new ImageSurface(width, height)) {
      chart.accept(surface);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      surface.write(bytes);
      return bytes.toByteArray();
    }
  }

  public static byte[] svg(int width, int height, Consumer<Surface> chart) {
    Svg svg = new Svg();
    chart.accept(svg);
    return svg.document(width, height, "").getBytes(StandardCharsets.UTF_8);
  }
}
