package org.rankline.bench.ui.results;

import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.rankline.launch.ui.widgets.TabControls;

/** Wrapped text that takes no room while it is empty, and can be cut to its first lines. */
final class Caption {
  private static final int WIDTH = 120;

  private final Label label;

  Caption(Composite parent, Font font) {
    label = new Label(parent, SWT.WRAP);
    label.setFont(font);
    TabControls.stretch(label, WIDTH);
  }

  void set(String content) {
    label.setText(LegacyActionTools.escapeMnemonics(content));
    label.setVisible(!content.isEmpty());
    ((GridData) label.getLayoutData()).exclude = content.isEmpty();
  }

  /** Asks for no more than so many lines at the present width; the tooltip has what is cut. */
  void limit(int lines) {
    int most = lines * lineHeight();
    boolean cut =
        label.computeSize(Math.max(WIDTH, label.getSize().x), SWT.DEFAULT).y
            > most + lineHeight() / 2;
    ((GridData) label.getLayoutData()).heightHint = cut ? most : SWT.DEFAULT;
    label.setToolTipText(cut ? label.getText() : null);
  }

  int lineHeight() {
    GC gc = new GC(label);
    int height = gc.stringExtent("0").y;
    gc.dispose();
    return height;
  }
}
