package org.rankline.trace.ui.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.service.source.SourceLookup;

/** Asks where a recorded source file is. */
final class LocateDialog extends Dialog {
  private static final int WIDTH_IN_CHARS = 80;
  private static final int MOST_ROWS = 8;

  private final String recorded;
  private final List<Path> candidates;
  private @Nullable Path chosen;

  private LocateDialog(Shell parent, String recorded, List<Path> candidates) {
    super(parent);
    this.recorded = recorded;
    this.candidates = candidates;
  }

  /** Empty if the user cancels. */
  static Optional<Path> ask(Shell parent, String recorded, List<Path> candidates) {
    LocateDialog dialog = new LocateDialog(parent, recorded, candidates);
    return dialog.open() == OK ? Optional.ofNullable(dialog.chosen) : Optional.empty();
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    shell.setText("Locate Source");
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    int width = convertWidthInCharsToPixels(WIDTH_IN_CHARS);
    Label question = new Label(area, SWT.WRAP);
    question.setText(
        LegacyActionTools.escapeMnemonics(
            "The trace names %s, which is not on this machine. %s Your answer also serves for the files beside it."
                .formatted(
                    recorded,
                    candidates.isEmpty() ? "Where is your copy?" : "Which is your copy?")));
    GridDataFactory.fillDefaults().grab(true, false).hint(width, SWT.DEFAULT).applyTo(question);
    if (!candidates.isEmpty()) {
      var list = new org.eclipse.swt.widgets.List(area, SWT.BORDER | SWT.V_SCROLL | SWT.H_SCROLL);
      candidates.forEach(candidate -> list.add(candidate.toString()));
      int height = convertHeightInCharsToPixels(Math.min(MOST_ROWS, candidates.size()) + 3);
      GridDataFactory.fillDefaults().grab(true, true).hint(width, height).applyTo(list);
      list.addListener(
          SWT.Selection,
          event -> {
            int index = list.getSelectionIndex();
            chosen = index < 0 ? null : candidates.get(index);
            getButton(IDialogConstants.OK_ID).setEnabled(chosen != null);
          });
      list.addListener(SWT.DefaultSelection, event -> okPressed());
    }
    return area;
  }

  @Override
  protected void createButtonsForButtonBar(Composite bar) {
    createButton(bar, IDialogConstants.CLIENT_ID, "&Browse...", candidates.isEmpty());
    createButton(bar, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
    if (!candidates.isEmpty()) {
      createButton(bar, IDialogConstants.OK_ID, "&Open", true).setEnabled(false);
    }
  }

  @Override
  protected void buttonPressed(int button) {
    if (button != IDialogConstants.CLIENT_ID) {
      super.buttonPressed(button);
      return;
    }
    FileDialog files = new FileDialog(getShell(), SWT.OPEN);
    String name = SourceLookup.fileName(recorded);
    files.setText("Locate " + name);
    files.setFilterExtensions(new String[] {name, "*"});
    String file = files.open();
    if (file != null) {
      chosen = Path.of(file);
      okPressed();
    }
  }
}
