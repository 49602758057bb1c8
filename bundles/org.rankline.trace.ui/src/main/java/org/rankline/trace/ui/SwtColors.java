package org.rankline.trace.ui;

import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.render.Theme;

/** Converts between {@code 0xRRGGBB} and SWT's colours, which need no disposal. */
public final class SwtColors {
  private SwtColors() {}

  public static Color of(int color) {
    return new Color(color >> 16 & 255, color >> 8 & 255, color & 255);
  }

  /**
   * The theme for a control. The workbench's theme reaches a canvas only as its parent's colour.
   */
  public static Theme theme(Control control) {
    return Theme.on(of(control.getParent().getBackground().getRGB()));
  }

  public static int of(RGB color) {
    return color.red << 16 | color.green << 8 | color.blue;
  }
}
