package org.rankline.trace.ui.comparison;

import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.trace.analysis.compare.Change;
import org.rankline.trace.analysis.compare.Comparison;

/** Shows a comparison, or else a message with one button. */
final class ComparisonPanel {
  private static final int MARGIN = 8;
  private static final int RUN_FIGURES = 4;

  private final Composite parent;
  private final Label heading;
  private final Button button;
  private final SashForm sash;
  private final ChangeTree run;
  private final ChangeTree details;
  private final Label rule;
  private final Text notes;
  private Runnable offered;

  ComparisonPanel(Composite parent, Consumer<Change> opener) {
    this.parent = parent;
    GridLayoutFactory.fillDefaults().spacing(0, 4).extendedMargins(0, 0, 4, 0).applyTo(parent);
    heading = new Label(parent, SWT.WRAP);
    GridDataFactory across = GridDataFactory.fillDefaults().grab(true, false).indent(MARGIN, 0);
    across.applyTo(heading);
    button = new Button(parent, SWT.PUSH);
    GridDataFactory.swtDefaults().indent(MARGIN, 0).applyTo(button);
    button.addListener(SWT.Selection, event -> offered.run());
    sash = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    run = new ChangeTree(sash, RUN_FIGURES, opener);
    details = new ChangeTree(sash, Change.HEADINGS.size(), opener);
    sash.setWeights(2, 3);
    sash.addListener(SWT.Resize, event -> turn());
    rule = new Label(parent, SWT.SEPARATOR | SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().applyTo(rule);
    notes = new Text(parent, SWT.MULTI | SWT.WRAP | SWT.READ_ONLY | SWT.V_SCROLL);
    across.applyTo(notes);
    parent.addListener(SWT.Resize, event -> fitNotes());
  }

  /** Side by side in a wide view, one above the other in a tall one. */
  private void turn() {
    Point size = sash.getSize();
    sash.setOrientation(size.x > 2 * size.y ? SWT.HORIZONTAL : SWT.VERTICAL);
  }

  private void fitNotes() {
    Point room = parent.getSize();
    int wanted = notes.computeSize(Math.max(1, room.x - 4 * MARGIN), SWT.DEFAULT).y;
    ((GridData) notes.getLayoutData()).heightHint = Math.min(wanted, room.y / 5);
  }

  /** The control that is there whatever is shown. */
  Control heading() {
    return heading;
  }

  /** Shows a message, with a button unless its label is null. */
  void say(String message, String label, Runnable action) {
    offered = action;
    button.setText(label == null ? "" : label);
    arrange(message, label != null, false, List.of());
  }

  void show(Comparison comparison) {
    String message =
        "Before: %s. After: %s. %s"
            .formatted(comparison.before().name(), comparison.after().name(), comparison.verdict());
    arrange(message, false, true, comparison.notes());
    List<Comparison.Section> sections = comparison.sections();
    run.show(sections.subList(0, 1));
    details.show(sections.subList(1, sections.size()));
  }

  private void arrange(String message, boolean withButton, boolean withTree, List<String> lines) {
    boolean focused = button.isFocusControl();
    heading.setText(LegacyActionTools.escapeMnemonics(message));
    notes.setText(String.join("\n", lines));
    include(button, withButton);
    include(sash, withTree);
    include(rule, !lines.isEmpty());
    fitNotes();
    include(notes, !lines.isEmpty());
    parent.layout(true);
    if (focused) {
      setFocus();
    }
  }

  private static void include(Control control, boolean shown) {
    ((GridData) control.getLayoutData()).exclude = !shown;
    control.setVisible(shown);
  }

  void setFocus() {
    parent.setFocus();
  }
}
