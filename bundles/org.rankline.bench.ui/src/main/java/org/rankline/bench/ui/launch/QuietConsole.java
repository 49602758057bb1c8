package org.rankline.bench.ui.launch;

import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.IStreamMonitor;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.console.ConsoleColorProvider;
import org.eclipse.debug.ui.console.IConsole;

/** Connects a run's console so that output does not raise it over the Results view. */
public final class QuietConsole extends ConsoleColorProvider {
  @Override
  public void connect(IProcess process, IConsole console) {
    IStreamMonitor output = process.getStreamsProxy().getOutputStreamMonitor();
    // The console subscribes, then fetches what it has missed: no line may come in between.
    synchronized (output) {
      console.connect(output, IDebugUIConstants.ID_STANDARD_OUTPUT_STREAM);
    }
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }
}
