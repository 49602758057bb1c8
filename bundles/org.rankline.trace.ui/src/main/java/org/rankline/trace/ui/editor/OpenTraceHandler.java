package org.rankline.trace.ui.editor;

import java.nio.file.Path;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;

/**
 * Asks for a file, or the folder of a recording or an archive, and opens it as a trace, whatever
 * its name.
 */
public final class OpenTraceHandler extends AbstractHandler {
  private static final String OPEN_FOLDER = "org.rankline.trace.ui.openTraceFolder";

  @Override
  public Object execute(ExecutionEvent event) throws ExecutionException {
    IWorkbenchWindow window = HandlerUtil.getActiveWorkbenchWindowChecked(event);
    String chosen;
    if (event.getCommand().getId().equals(OPEN_FOLDER)) {
      DirectoryDialog dialog = new DirectoryDialog(window.getShell());
      dialog.setText("Open Trace Folder");
      chosen = dialog.open();
    } else {
      FileDialog dialog = new FileDialog(window.getShell(), SWT.OPEN);
      dialog.setText("Open Trace");
      chosen = dialog.open();
    }
    try {
      if (chosen != null) {
        IDE.openEditor(window.getActivePage(), Path.of(chosen).toUri(), TraceEditor.ID, true);
      }
    } catch (PartInitException e) {
      StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW);
    }
    return null;
  }
}
