package org.rankline.ui.preferences;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;

/** Asks the disk for a widget, off the UI thread, and gives it only the newest answer. */
final class Lookup {
  private static final int TYPING_PAUSE_MILLIS = 150;

  private final Display display;
  private Job pending;

  Lookup(Widget owner) {
    display = owner.getDisplay();
    owner.addDisposeListener(event -> cancel());
  }

  <T> void ask(Supplier<T> question, Consumer<T> show) {
    cancel();
    Job job =
        new Job("Looking at a folder") {
          @Override
          protected IStatus run(IProgressMonitor monitor) {
            T answer = question.get();
            if (!monitor.isCanceled()) {
              display.asyncExec(
                  () -> {
                    if (pending == this) {
                      show.accept(answer);
                    }
                  });
            }
            return Status.OK_STATUS;
          }
        };
    pending = job;
    job.setSystem(true);
    job.schedule(TYPING_PAUSE_MILLIS);
  }

  void cancel() {
    if (pending != null) {
      pending.cancel();
      pending = null;
    }
  }
}
