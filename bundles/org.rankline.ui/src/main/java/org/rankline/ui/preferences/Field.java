package org.rankline.ui.preferences;

import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.ui.Setting;

/** A setting in a grid of three columns, above a line that explains it or says what is wrong. */
final class Field {
  final Setting setting;
  final Text text;
  private final String hint;
  private final CLabel note;
  private final Lookup lookup;

  Field(Composite grid, Setting setting, String label, String hint) {
    this.setting = setting;
    this.hint = hint;
    new Label(grid, SWT.NONE).setText(label);
    text = new Text(grid, SWT.BORDER);
    if (setting == Setting.CACHE_LIMIT) {
      GridDataFactory.swtDefaults().span(2, 1).hint(80, SWT.DEFAULT).applyTo(text);
    } else {
      GridDataFactory.fillDefaults()
          .align(SWT.FILL, SWT.CENTER)
          .grab(true, false)
          .hint(200, SWT.DEFAULT)
          .applyTo(text);
      Button browse = new Button(grid, SWT.PUSH);
      browse.setText("Browse...");
      browse.addListener(SWT.Selection, event -> browse());
      GridDataFactory.fillDefaults().applyTo(browse);
    }
    new Label(grid, SWT.NONE);
    note = new CLabel(grid, SWT.NONE);
    note.setMargins(0, 0, 0, 6);
    note.setText(hint);
    GridDataFactory.fillDefaults().span(2, 1).hint(200, SWT.DEFAULT).applyTo(note);
    lookup = new Lookup(text);
    text.addListener(SWT.Modify, event -> check());
  }

  String value() {
    return Setting.expand(text.getText());
  }

  /** A folder that is only missing may be stored: it can be on a disk that is not mounted now. */
  boolean isValid() {
    return setting.error(value()).isEmpty();
  }

  private void check() {
    String value = value();
    if (isValid()) {
      lookup.ask(
          () -> setting.warning(value), warning -> tell(warning, Dialog.DLG_IMG_MESSAGE_WARNING));
    } else {
      lookup.cancel();
      tell(setting.error(value), Dialog.DLG_IMG_MESSAGE_ERROR);
    }
  }

  private void tell(String problem, String image) {
    note.setImage(problem.isEmpty() ? null : JFaceResources.getImage(image));
    note.setText(problem.isEmpty() ? hint : problem.replace("&", "&&"));
  }

  private void browse() {
    DirectoryDialog dialog = new DirectoryDialog(text.getShell());
    dialog.setFilterPath(value());
    String chosen = dialog.open();
    if (chosen != null) {
      text.setText(chosen);
    }
  }
}
