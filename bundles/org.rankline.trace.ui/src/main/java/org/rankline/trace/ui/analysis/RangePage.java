package org.rankline.trace.ui.analysis;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** A page about the selected range: a wrapping row of controls, above what it has measured. */
abstract class RangePage implements Page {
  final Composite box;
  final Composite head;

  RangePage(Composite parent) {
    box = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(box);
    head = new Composite(box, SWT.NONE);
    RowLayoutFactory.fillDefaults().margins(8, 3).spacing(6).center(true).applyTo(head);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(head);
  }

  /** Changes a label of the head. */
  final void say(Label label, String text) {
    label.setText(text);
    box.layout(true, true);
  }

  @Override
  public final Control control() {
    return box;
  }

  @Override
  public final boolean followsRange() {
    return true;
  }
}
