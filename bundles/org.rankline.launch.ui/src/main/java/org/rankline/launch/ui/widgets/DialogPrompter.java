package org.rankline.launch.ui.widgets;

import java.util.Optional;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.rankline.launch.connection.Prompter;

/** Puts what ssh asks to the user: a password, a one-time code, or whether to trust a host key. */
public final class DialogPrompter implements Prompter {
  @Override
  public Optional<String> ask(String prompt, boolean secret) {
    String message = LegacyActionTools.escapeMnemonics(prompt.strip());
    return UiThread.ask(
        shell ->
            !secret && prompt.contains("(yes/no")
                ? confirm(shell, message)
                : new AnswerDialog(shell, message, secret).answer());
  }

  private static Optional<String> confirm(Shell shell, String message) {
    String question = message.replaceFirst("\\s*\\(yes/no[^)]*\\)", "");
    MessageDialog dialog =
        new MessageDialog(
            shell,
            "SSH Host Key",
            null,
            question,
            MessageDialog.WARNING,
            1,
            "&Trust and Connect",
            IDialogConstants.CANCEL_LABEL);
    return Optional.of(dialog.open() == 0 ? "yes" : "no");
  }

  /** A question with a line for the answer. */
  private static final class AnswerDialog extends MessageDialog {
    private final boolean secret;
    private String typed = "";

    AnswerDialog(Shell shell, String message, boolean secret) {
      super(
          shell,
          "SSH Login",
          null,
          message,
          QUESTION,
          0,
          IDialogConstants.OK_LABEL,
          IDialogConstants.CANCEL_LABEL);
      this.secret = secret;
    }

    @Override
    protected Control createCustomArea(Composite parent) {
      Text text = new Text(parent, SWT.BORDER | (secret ? SWT.PASSWORD : SWT.NONE));
      GridDataFactory.fillDefaults().grab(true, false).applyTo(text);
      TabControls.name(text, message);
      text.addModifyListener(event -> typed = text.getText());
      new Label(parent, SWT.NONE).setText("Your answer goes to ssh and is not stored.");
      text.setFocus();
      return text;
    }

    Optional<String> answer() {
      return open() == 0 ? Optional.of(typed) : Optional.empty();
    }
  }
}
