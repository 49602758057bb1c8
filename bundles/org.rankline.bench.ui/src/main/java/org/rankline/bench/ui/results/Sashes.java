package org.rankline.bench.ui.results;

import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;

/** Arranges the halves of a view for the room that it has. */
final class Sashes {
  private Sashes() {}

  /** Side by side while the form is wide, one above the other while it is tall. */
  static void followShape(SashForm form) {
    form.addListener(
        SWT.Resize,
        event ->
            form.setOrientation(
                form.getSize().y > form.getSize().x ? SWT.VERTICAL : SWT.HORIZONTAL));
  }
}
