package org.rankline.trace.ui.legend;

import java.util.Objects;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.rankline.trace.Shape;
import org.rankline.trace.render.Colors;

/** A category's shape in its colour. Equal ones share their image. */
final class Swatch extends ImageDescriptor {
  private static final int SIZE = 14;
  private static final int SAMPLES = 4;

  private final Shape shape;
  private final int color;

  Swatch(Shape shape, int color) {
    this.shape = shape;
    this.color = color;
  }

  @Override
  public ImageData getImageData(int zoom) {
    int size = SIZE * zoom / 100;
    ImageData data = new ImageData(size, size, 24, new PaletteData(0xff0000, 0xff00, 0xff));
    for (int y = 0; y < size; y++) {
      for (int x = 0; x < size; x++) {
        int covered = 0;
        int inner = 0;
        for (int i = 0; i < SAMPLES * SAMPLES; i++) {
          int row = i / SAMPLES;
          double depth =
              depth(
                  (x + (i % SAMPLES + 0.5) / SAMPLES) * SIZE / size,
                  (y + (row + 0.5) / SAMPLES) * SIZE / size);
          covered += depth > 0 ? 1 : 0;
          inner += depth > (shape == Shape.ARROW ? 0 : 1) ? 1 : 0;
        }
        data.setPixel(
            x, y, Colors.mix(Colors.edge(color), color, 256 * inner / Math.max(1, covered)));
        data.setAlpha(x, y, 255 * covered / (SAMPLES * SAMPLES));
      }
    }
    return data;
  }

  /** About how far a point lies inside the shape. */
  private double depth(double x, double y) {
    double middle = SIZE / 2.0;
    return switch (shape) {
      case STATE -> middle - Math.max(Math.abs(x - middle), Math.abs(y - middle));
      case EVENT -> Math.min(y - 2, (SIZE - y) / 2 - Math.abs(x - middle));
      case ARROW -> (x < middle ? 1 : (SIZE - x) * 0.6) - Math.abs(y - middle);
    };
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Swatch swatch && swatch.color == color && swatch.shape == shape;
  }

  @Override
  public int hashCode() {
    return Objects.hash(shape, color);
  }
}
