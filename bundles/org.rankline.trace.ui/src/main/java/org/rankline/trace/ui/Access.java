package org.rankline.trace.ui;

import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** What a control that we draw ourselves needs for the keyboard and for a screen reader. */
public final class Access {
  private Access() {}

  /** Gives a control the name that a screen reader says. */
  public static void name(Control control, Supplier<String> name) {
    control
        .getAccessible()
        .addAccessibleListener(
            AccessibleListener.getNameAdapter(event -> event.result = name.get()));
  }

  /**
   * Makes a canvas a named stop of the Tab key, with a frame while it has the focus. The arrows,
   * Enter and Esc stay its own. Call it after adding the listeners that paint.
   */
  public static void admit(Composite canvas, Supplier<String> name) {
    name(canvas, name);
    // A canvas takes the focus only if it listens to keys.
    canvas.addListener(SWT.KeyDown, event -> {});
    canvas.addListener(
        SWT.Traverse,
        event ->
            event.doit =
                event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
    canvas.addListener(SWT.FocusIn, event -> canvas.redraw());
    canvas.addListener(SWT.FocusOut, event -> canvas.redraw());
    canvas.addListener(
        SWT.Paint,
        event -> {
          if (canvas.isFocusControl()) {
            Rectangle area = canvas.getClientArea();
            new GcSurface(event.gc)
                .frame(0, 0, area.width, area.height, SwtColors.theme(canvas).accent());
          }
        });
  }
}
