package org.rankline.trace.ui;

import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;

/** Carries news from any thread to the UI thread, for as long as a widget lives. */
public final class UiThread {
  private final Widget owner;
  private final Display display;

  /** Make it on the UI thread. */
  public UiThread(Widget owner) {
    this.owner = owner;
    display = owner.getDisplay();
  }

  /** Runs the news there soon, unless the owner is disposed by then. */
  public void tell(Runnable news) {
    if (!display.isDisposed()) {
      display.asyncExec(
          () -> {
            if (!owner.isDisposed()) {
              news.run();
            }
          });
    }
  }
}
