package org.rankline.trace.ui.rows;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;

/** A line above the timeline while it leaves something out, with links to change or end that. */
final class Notice {
  private final Composite bar;
  private final Label label;
  private String shown = "";

  Notice(Control canvas, Runnable change, Runnable end, String endText) {
    bar = new Composite(canvas.getParent(), SWT.NONE);
    bar.moveAbove(canvas);
    bar.setVisible(false);
    GridDataFactory.fillDefaults().grab(true, false).exclude(true).applyTo(bar);
    GridLayoutFactory.fillDefaults().numColumns(2).extendedMargins(8, 8, 0, 4).applyTo(bar);
    label = new Label(bar, SWT.WRAP);
    GridDataFactory.swtDefaults().grab(true, false).applyTo(label);
    Link links = new Link(bar, SWT.NONE);
    links.setText("<a href=\"change\">Filter...</a>   <a>" + endText + "</a>");
    links.addListener(
        SWT.Selection,
        event -> {
          canvas.setFocus();
          ("change".equals(event.text) ? change : end).run();
        });
  }

  /** An empty text takes the line away. */
  void show(String text) {
    if (!text.equals(shown)) {
      shown = text;
      label.setText(text.replace("&", "&&"));
      bar.setVisible(!text.isEmpty());
      ((GridData) bar.getLayoutData()).exclude = text.isEmpty();
      label.requestLayout();
    }
  }
}
