package org.rankline.trace.ui;

import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.rankline.trace.service.view.FrameImage;

/** Makes images of {@code 0xRRGGBB} pixels that are as fine as the screen's. */
public final class ScreenImages {
  private static final PaletteData PALETTE = new PaletteData(0xff00, 0xff0000, 0xff000000);

  private ScreenImages() {}

  /** How many pixels each way the control's screen has for a point; SWT rounds up from 175%. */
  public static int scale(Control control) {
    return Math.max(1, (control.getMonitor().getZoom() + 25) / 100);
  }

  /** A copy of these lines of pixels; good on any thread. */
  public static ImageData data(int[] pixels, int width) {
    return data(FrameImage.bytes(pixels), width);
  }

  /** The pixels of a {@link FrameImage}, not copied. */
  public static ImageData data(byte[] pixels, int width) {
    return new ImageData(width, pixels.length / Integer.BYTES / width, 32, PALETTE, 4, pixels);
  }

  /** An image of data that was made at this {@link #scale}, for the caller to dispose. */
  public static Image image(Display display, ImageData data, int scale) {
    if (scale == 1) {
      return new Image(display, data);
    }
    int made = 100 * scale;
    ImageDataProvider provider =
        zoom ->
            zoom == made
                ? data
                : data.scaledTo(data.width * zoom / made, data.height * zoom / made);
    return new Image(display, provider);
  }
}
