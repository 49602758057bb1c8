package org.rankline.app;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.ide.IDE;

/** Opens the sample trace, and makes it again if it was deleted. */
public final class SampleHandler extends AbstractHandler {
  @Override
  public Object execute(ExecutionEvent event) {
    ICoreRunnable open =
        monitor -> {
          IFile trace = SampleProject.create();
          Windows.later(window -> IDE.openEditor(window.getActivePage(), trace));
        };
    Job.create("Opening the sample trace", open).schedule();
    return null;
  }
}
