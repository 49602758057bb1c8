package org.rankline.launch.ui.console;

import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.IStreamMonitor;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.console.ConsoleColorProvider;
import org.eclipse.debug.ui.console.IConsole;

/** Connects a job's console. A quiet job's output does not raise it over other views. */
public final class JobConsole extends ConsoleColorProvider {
  @Override
  public void connect(IProcess process, IConsole console) {
    IStreamMonitor output = process.getStreamsProxy().getOutputStreamMonitor();
    // The console subscribes, then fetches what it has missed: no line may come in between.
    synchronized (output) {
      if (Boolean.parseBoolean(process.getAttribute(JobProcess.QUIET))) {
        console.connect(output, IDebugUIConstants.ID_STANDARD_OUTPUT_STREAM);
      } else {
        console.connect(process.getStreamsProxy());
      }
    }
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }
}
