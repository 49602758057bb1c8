package org.rankline.trace.ui.timeline;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.rankline.trace.render.Labels;
import org.rankline.trace.ui.GcSurface;

/**
 * One line of facts. Where it lacks room, the first facts give way, and a tool tip has them all.
 */
final class Caption {
  private static final String BETWEEN = "  ·  ";

  private final Label label;
  private List<String> facts = List.of();

  /** Adds it to a parent with a grid layout, to take the spare width. */
  Caption(Composite parent) {
    label = new Label(parent, SWT.NONE);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .align(SWT.FILL, SWT.CENTER)
        .hint(0, SWT.DEFAULT)
        .applyTo(label);
    label.addListener(SWT.Resize, event -> fit());
  }

  /** Shows these facts, of which the last matter most. */
  void show(List<String> others) {
    if (!others.equals(facts)) {
      facts = others;
      fit();
    }
  }

  private void fit() {
    String whole = String.join(BETWEEN, facts);
    String text = whole;
    int room = label.getSize().x;
    GC gc = new GC(label);
    GcSurface surface = new GcSurface(gc);
    for (int first = 1; first < facts.size() && surface.width(text) > room; first++) {
      text = String.join(BETWEEN, facts.subList(first, facts.size()));
    }
    text = text.isEmpty() ? text : Labels.shorten(text, room, surface::width);
    gc.dispose();
    label.setText(text);
    label.setToolTipText(text.equals(whole) ? null : whole);
  }
}
