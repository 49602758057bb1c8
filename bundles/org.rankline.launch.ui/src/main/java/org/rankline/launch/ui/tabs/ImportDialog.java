package org.rankline.launch.ui.tabs;

import java.nio.file.Path;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.ui.widgets.TabControls;

/** Shows what a definition would run, before it may, or why it cannot be imported. */
final class ImportDialog extends MessageDialog {
  private final String details;

  private ImportDialog(Shell shell, String message, int kind, String details, String... buttons) {
    super(
        shell,
        "Import Resource Manager",
        null,
        LegacyActionTools.escapeMnemonics(message),
        kind,
        buttons.length - 1,
        buttons);
    this.details = details;
    setShellStyle(getShellStyle() | SWT.RESIZE);
  }

  static boolean accepts(Shell shell, Path file, Definition definition) {
    String message =
        "\""
            + definition.name()
            + "\" ("
            + file.getFileName()
            + ") will run the commands below in your name, on the target. Import it only if you"
            + " trust them. A copy is kept, so later changes to the file have no effect.";
    return new ImportDialog(
                shell,
                message,
                WARNING,
                definition.commandsAsText(),
                "&Import",
                IDialogConstants.CANCEL_LABEL)
            .open()
        == 0;
  }

  static void refuse(Shell shell, Path file, String reason) {
    String message = file.getFileName() + " cannot be imported.\n\n" + reason;
    new ImportDialog(shell, message, ERROR, "", IDialogConstants.CLOSE_LABEL).open();
  }

  @Override
  protected @Nullable Control createCustomArea(Composite parent) {
    if (details.isEmpty()) {
      return null;
    }
    Text text = TabControls.listing(parent, "Commands");
    text.setText(details);
    GridDataFactory.fillDefaults().grab(true, true).hint(640, 300).applyTo(text);
    return text;
  }
}
