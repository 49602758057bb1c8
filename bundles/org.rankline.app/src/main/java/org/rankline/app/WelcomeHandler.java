package org.rankline.app;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;

/** Brings the first screen back. */
public final class WelcomeHandler extends AbstractHandler {
  @Override
  public Object execute(ExecutionEvent event) {
    Windows.later(window -> WelcomeEditor.open(window.getActivePage()));
    return null;
  }
}
