package org.rankline.app;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.statushandlers.StatusManager;

/** Reaches the user's window from any thread. */
final class Windows {
  private Windows() {}

  /** Something to do on the UI thread. */
  interface Action {
    void run(IWorkbenchWindow window) throws CoreException;
  }

  /** Runs the action on the active window, or else the first, and shows its failure. */
  static void later(Action action) {
    IWorkbench workbench = PlatformUI.getWorkbench();
    workbench
        .getDisplay()
        .asyncExec(
            () -> {
              if (workbench.isClosing()) {
                return;
              }
              IWorkbenchWindow active = workbench.getActiveWorkbenchWindow();
              try {
                action.run(active == null ? workbench.getWorkbenchWindows()[0] : active);
              } catch (CoreException e) {
                show(e);
              }
            });
  }

  static void show(CoreException failure) {
    StatusManager.getManager().handle(failure.getStatus(), StatusManager.SHOW | StatusManager.LOG);
  }
}
