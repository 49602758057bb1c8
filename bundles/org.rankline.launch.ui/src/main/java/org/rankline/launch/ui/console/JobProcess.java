package org.rankline.launch.ui.console;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.core.runtime.PlatformObject;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.IDisconnect;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.IStreamMonitor;
import org.eclipse.debug.core.model.IStreamsProxy;
import org.jspecify.annotations.Nullable;

/** A run as Eclipse sees it: it has a console, and can be terminated or left to go on alone. */
final class JobProcess extends PlatformObject implements IProcess, IDisconnect, IStreamsProxy {
  static final String QUIET = "org.rankline.launch.ui.quiet";

  private final ILaunch launch;
  private final String label;
  private final Runnable terminate;
  private final Runnable detach;
  private final ConsoleStream output = new ConsoleStream();
  private final Map<String, String> attributes = Collections.synchronizedMap(new HashMap<>());
  private volatile @Nullable Integer exit;
  private volatile boolean disconnected;

  JobProcess(ILaunch launch, String label, boolean quiet, Runnable terminate, Runnable detach) {
    this.launch = launch;
    this.label = label;
    this.terminate = terminate;
    this.detach = detach;
    attributes.put(ATTR_PROCESS_TYPE, "org.rankline.job");
    attributes.put(QUIET, Boolean.toString(quiet));
    launch.addProcess(this);
    fire(DebugEvent.CREATE);
  }

  void print(String text) {
    output.append(text);
  }

  void ended(int status) {
    exit = status;
    fire(DebugEvent.TERMINATE);
  }

  private void fire(int kind) {
    DebugPlugin debug = DebugPlugin.getDefault();
    if (debug != null) {
      debug.fireDebugEventSet(new DebugEvent[] {new DebugEvent(this, kind)});
    }
  }

  @Override
  public boolean canTerminate() {
    return exit == null;
  }

  @Override
  public boolean isTerminated() {
    return exit != null;
  }

  @Override
  public void terminate() {
    terminate.run();
  }

  @Override
  public boolean canDisconnect() {
    return exit == null && !disconnected;
  }

  @Override
  public void disconnect() {
    disconnected = true;
    detach.run();
  }

  @Override
  public boolean isDisconnected() {
    return disconnected;
  }

  @Override
  public int getExitValue() throws DebugException {
    if (exit == null) {
      throw new DebugException(Status.error("The job is still running."));
    }
    return exit;
  }

  @Override
  public String getLabel() {
    return label;
  }

  @Override
  public ILaunch getLaunch() {
    return launch;
  }

  @Override
  public void setAttribute(String key, String value) {
    attributes.put(key, value);
  }

  @Override
  public @Nullable String getAttribute(String key) {
    return attributes.get(key);
  }

  @Override
  public IStreamsProxy getStreamsProxy() {
    return this;
  }

  @Override
  public IStreamMonitor getOutputStreamMonitor() {
    return output;
  }

  @Override
  public @Nullable IStreamMonitor getErrorStreamMonitor() {
    return null;
  }

  @Override
  public void write(String input) {
    // Ranks get no input.
  }

  @Override
  public <T> T getAdapter(Class<T> type) {
    if (type == ILaunch.class) {
      return type.cast(launch);
    }
    if (type == ILaunchConfiguration.class) {
      return type.cast(launch.getLaunchConfiguration());
    }
    return type == IProcess.class ? type.cast(this) : super.getAdapter(type);
  }
}
