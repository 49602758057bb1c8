package org.rankline.launch.ui.console;

import org.eclipse.core.runtime.ListenerList;
import org.eclipse.debug.core.IStreamListener;
import org.eclipse.debug.core.model.IStreamMonitor;

/** Text for the Console. It is kept, since a console is made some time after its process. */
final class ConsoleStream implements IStreamMonitor {
  private static final int KEPT_CHARS = 1 << 20;

  private final ListenerList<IStreamListener> listeners = new ListenerList<>();
  private final StringBuilder contents = new StringBuilder();

  synchronized void append(String text) {
    if (contents.length() < KEPT_CHARS) {
      contents.append(text);
    }
    listeners.forEach(listener -> listener.streamAppended(text, this));
  }

  @Override
  public synchronized String getContents() {
    return contents.toString();
  }

  @Override
  public void addListener(IStreamListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeListener(IStreamListener listener) {
    listeners.remove(listener);
  }
}
