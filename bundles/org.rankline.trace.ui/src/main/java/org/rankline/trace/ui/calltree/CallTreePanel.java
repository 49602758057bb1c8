package org.rankline.trace.ui.calltree;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Text;
import org.rankline.trace.ui.Access;

/** The controls of the Call Tree view, around whichever pane is shown. */
final class CallTreePanel {
  /** The ways to show the tree, in the order of the list. */
  enum Mode {
    TOP_DOWN,
    BOTTOM_UP,
    FLAME_GRAPH
  }

  private static final int MARGIN = 8;
  private static final int FILTER_WIDTH = 150;

  /** The parent of the panes. */
  final Composite panes;

  private final StackLayout stack = new StackLayout();
  private final Combo mode;
  private final Text filter;
  private final Label heading;
  private final Composite empty;
  private final Link reason;
  private final Label notes;

  /** Controls that run {@code refresh} when the user wants to see something else. */
  CallTreePanel(Composite parent, Runnable refresh, Runnable retry) {
    GridLayoutFactory.fillDefaults().spacing(0, 2).margins(0, 2).applyTo(parent);
    Composite bar = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults()
        .numColumns(3)
        .margins(MARGIN, 0)
        .spacing(MARGIN, 0)
        .applyTo(bar);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    mode = new Combo(bar, SWT.READ_ONLY);
    mode.setItems("Top-down", "Bottom-up", "Flame graph");
    mode.select(0);
    mode.addListener(SWT.Selection, event -> refresh.run());
    Access.name(mode, () -> "How the tree is shown");
    filter = new Text(bar, SWT.SEARCH | SWT.ICON_CANCEL);
    filter.setMessage("Filter by name");
    filter.addListener(SWT.Modify, event -> refresh.run());
    Access.name(filter, filter::getMessage);
    GridDataFactory.swtDefaults().hint(FILTER_WIDTH, SWT.DEFAULT).applyTo(filter);
    heading = new Label(bar, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(heading);

    panes = new Composite(parent, SWT.NONE);
    panes.setLayout(stack);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(panes);
    empty = new Composite(panes, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(MARGIN, MARGIN).applyTo(empty);
    reason = new Link(empty, SWT.NONE);
    reason.addListener(SWT.Selection, event -> retry.run());
    GridDataFactory.fillDefaults().grab(true, true).hint(1, SWT.DEFAULT).applyTo(reason);

    notes = new Label(parent, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).indent(MARGIN, 0).applyTo(notes);
    // A view behind another asks for nothing, and catches up when it is shown.
    bar.addListener(SWT.Paint, event -> parent.getDisplay().asyncExec(refresh));
  }

  boolean isVisible() {
    return !mode.isDisposed() && mode.isVisible();
  }

  Mode mode() {
    return Mode.values()[mode.getSelectionIndex()];
  }

  String filter() {
    return filter.getText().strip();
  }

  void focusFilter() {
    filter.setFocus();
    filter.selectAll();
  }

  void setFocus() {
    if (stack.topControl == null || stack.topControl == empty || !stack.topControl.setFocus()) {
      mode.setFocus();
    }
  }

  void show(Control pane) {
    if (stack.topControl != pane) {
      stack.topControl = pane;
      panes.layout();
    }
  }

  /** Says why there is no tree, and may offer to try again. */
  void showReason(String why, boolean retry) {
    reason.setText(why.replace("&", "&&").replace("<", "\\<") + (retry ? " <a>Try again</a>" : ""));
    show(empty);
  }

  void setHeading(String text) {
    put(heading, text);
    heading.setToolTipText(heading.getText());
  }

  void setNotes(List<String> sentences) {
    ((GridData) notes.getLayoutData()).exclude = sentences.isEmpty();
    notes.setVisible(!sentences.isEmpty());
    put(notes, String.join(" ", sentences));
  }

  private static void put(Label label, String text) {
    String plain = text.replace("&", "&&");
    if (!plain.equals(label.getText())) {
      label.setText(plain);
      label.requestLayout();
    }
  }
}
