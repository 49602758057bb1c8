package org.rankline.trace.ui;

import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;

/** Converts between {@code 0xRRGGBB} and SWT's colours, which need no disposal. */
public final class SwtColors {
  private SwtColors() {}

  public static Color of(int color) {
    return new Color(color >> 16 & 255, color >> 8 & 255, color & 255);
  }

  public static int of(RGB color) {
    return color.red << 16 | color.green << 8 | color.blue;
  }
}
