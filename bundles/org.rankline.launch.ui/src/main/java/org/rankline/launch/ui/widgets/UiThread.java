package org.rankline.launch.ui.widgets;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

/** Reaches the user from a job. */
public final class UiThread {
  private UiThread() {}

  /** Opens a dialog over whatever is in front, and waits. Empty once the workbench is closing. */
  public static <T> Optional<T> ask(Function<Shell, Optional<T>> dialog) {
    if (!isOpen()) {
      return Optional.empty();
    }
    IWorkbench workbench = PlatformUI.getWorkbench();
    return workbench
        .getDisplay()
        .syncCall(() -> dialog.apply(workbench.getModalDialogShellProvider().getShell()));
  }

  /** Runs the task soon, unless the workbench has gone by then. */
  public static void later(Runnable task) {
    try {
      if (isOpen()) {
        PlatformUI.getWorkbench().getDisplay().asyncExec(task);
      }
    } catch (SWTException e) {
      // The display goes while the workbench still counts as running.
      if (e.code != SWT.ERROR_DEVICE_DISPOSED) {
        throw e;
      }
    }
  }

  /** Runs the task soon, unless the control has gone by then. */
  public static void later(Control control, Runnable task) {
    later(
        () -> {
          if (!control.isDisposed()) {
            task.run();
          }
        });
  }

  /** The page that the user last worked in. Only for the UI thread. */
  public static Optional<IWorkbenchPage> page() {
    IWorkbench workbench = PlatformUI.getWorkbench();
    return Optional.ofNullable(workbench.getActiveWorkbenchWindow())
        .or(() -> Stream.of(workbench.getWorkbenchWindows()).findFirst())
        .map(IWorkbenchWindow::getActivePage);
  }

  private static boolean isOpen() {
    return PlatformUI.isWorkbenchRunning() && !PlatformUI.getWorkbench().isClosing();
  }
}
