package org.rankline.trace.ui.source;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.ui.BackgroundRunner;

/** Drops the user's answers to where source files are, so that a wrong one can be given anew. */
public final class ForgetLocationsHandler extends AbstractHandler {
  private static final String TITLE = "Forget Source Locations";

  @Override
  public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
    IWorkbenchWindow window = HandlerUtil.getActiveWorkbenchWindowChecked(event);
    BackgroundRunner.visible(
            TITLE, window.getShell(), why -> MessageDialog.openError(window.getShell(), TITLE, why))
        .run(
            progress -> SourceFiles.forget(),
            any -> {
              if (any && window.getActivePage() != null) {
                SourceMarks.of(window.getActivePage()).refresh();
              }
            });
    return null;
  }
}
