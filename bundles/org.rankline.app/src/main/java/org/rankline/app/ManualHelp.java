package org.rankline.app;

import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.help.IContext;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.help.AbstractHelpUI;
import org.rankline.core.Failures;

/** Answers each request for help with the manual in the system's browser, and needs no server. */
public final class ManualHelp extends AbstractHelpUI {
  @Override
  public void displayHelp() {
    Job.create("Opening the manual", ManualHelp::open).schedule();
  }

  @Override
  public void displayContext(IContext context, int x, int y) {
    displayHelp();
  }

  @Override
  public void displayHelpResource(String href) {
    displayHelp();
  }

  @Override
  public boolean isContextHelpDisplayed() {
    return false;
  }

  private static IStatus open(IProgressMonitor monitor) {
    try {
      Path contents = ManualFiles.unpack();
      Windows.later(window -> browse(window.getShell(), contents));
      return Status.OK_STATUS;
    } catch (IOException e) {
      return Status.error("Cannot open the manual: " + Failures.describe(e), e);
    }
  }

  private static void browse(Shell shell, Path page) {
    Program browser = Program.findProgram("html");
    if (browser != null && browser.execute(page.toString())) {
      return;
    }
    String message = "No web browser was found on this machine. The manual begins at\n\n" + page;
    int choice =
        MessageDialog.open(
            MessageDialog.INFORMATION,
            shell,
            "Rankline Manual",
            message.replace("&", "&&"),
            SWT.NONE,
            "&Copy Path",
            "Close");
    if (choice == 0) {
      Clipboard clipboard = new Clipboard(shell.getDisplay());
      clipboard.setContents(
          new Object[] {page.toString()}, new Transfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }
}
