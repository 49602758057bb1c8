package org.rankline.launch.ui.widgets;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Controls that look the same on every tab. */
public final class TabControls {
  private static final int LINE_WIDTH = 110;

  private TabControls() {}

  /** The body of a tab. */
  public static Composite page(Composite parent, int columns) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.swtDefaults().numColumns(columns).applyTo(page);
    return page;
  }

  /** Adds a label and a line of text to a grid. The hint shows while the line is empty. */
  public static Text line(Composite grid, String label, String hint) {
    new Label(grid, SWT.NONE).setText(label);
    Text text = new Text(grid, SWT.BORDER);
    text.setMessage(hint);
    text.setToolTipText(hint.isEmpty() ? null : hint);
    stretch(text, LINE_WIDTH);
    return text;
  }

  /** Gives a control its column's spare width, and lets it ask for no more than this. */
  public static void stretch(Control control, int width) {
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(width, SWT.DEFAULT)
        .applyTo(control);
  }

  /** Tells a screen reader what a control without a label is. */
  public static void name(Control control, String name) {
    control
        .getAccessible()
        .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = name));
  }

  public static Group group(Composite parent, String title, int columns) {
    Group group = new Group(parent, SWT.NONE);
    group.setText(title);
    GridLayoutFactory.swtDefaults().numColumns(columns).spacing(8, 5).applyTo(group);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(group);
    return group;
  }

  public static Button button(Composite parent, String label, Runnable action) {
    Button button = new Button(parent, SWT.PUSH);
    button.setText(label);
    button.addListener(SWT.Selection, event -> action.run());
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).applyTo(button);
    return button;
  }

  /** Commands or a script, to read and copy. */
  public static Text listing(Composite parent, String name) {
    Text text = new Text(parent, SWT.BORDER | SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    name(text, name);
    text.setFont(JFaceResources.getTextFont());
    return text;
  }
}
