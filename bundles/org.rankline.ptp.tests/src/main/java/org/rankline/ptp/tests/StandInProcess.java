package org.rankline.ptp.tests;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.PlatformObject;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.IStreamMonitor;
import org.eclipse.debug.core.model.IStreamsProxy;

/** A job as PTP shows it: no output, no true exit value, and no event if it was already over. */
final class StandInProcess extends PlatformObject implements IProcess, IStreamsProxy {
  /** Cancels the job in the scheduler. */
  interface Canceller {
    void cancel() throws CoreException;
  }

  private final ILaunch launch;
  private final String job;
  private final Canceller canceller;
  private final Map<String, String> attributes = new ConcurrentHashMap<>();
  private volatile boolean over;
  private volatile int exitValue = -1;

  StandInProcess(ILaunch launch, String job, Canceller canceller, boolean over) {
    this.launch = launch;
    this.job = job;
    this.canceller = canceller;
    this.over = over;
  }

  void end() {
    over = true;
    exitValue = 0;
    DebugPlugin.getDefault()
        .fireDebugEventSet(new DebugEvent[] {new DebugEvent(this, DebugEvent.TERMINATE)});
  }

  @Override
  public boolean canTerminate() {
    return !over;
  }

  @Override
  public boolean isTerminated() {
    return over;
  }

  @Override
  public void terminate() throws DebugException {
    try {
      canceller.cancel();
    } catch (CoreException e) {
      throw new DebugException(e.getStatus());
    }
  }

  @Override
  public String getLabel() {
    return "Runtime process " + job;
  }

  @Override
  public ILaunch getLaunch() {
    return launch;
  }

  @Override
  public IStreamsProxy getStreamsProxy() {
    return this;
  }

  @Override
  public void setAttribute(String key, String value) {
    attributes.compute(key, (unused, old) -> value);
  }

  @Override
  public String getAttribute(String key) {
    return attributes.get(key);
  }

  @Override
  public int getExitValue() {
    return exitValue;
  }

  @Override
  public IStreamMonitor getErrorStreamMonitor() {
    return null;
  }

  @Override
  public IStreamMonitor getOutputStreamMonitor() {
    return null;
  }

  @Override
  public void write(String input) {}
}
