package org.rankline.trace.ui;

import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.core.commands.common.NotDefinedException;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.contexts.IContextActivation;
import org.eclipse.ui.contexts.IContextService;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.statushandlers.StatusManager;
import org.rankline.ui.Icons;

/** Gives the commands of plugin.xml their handlers while a part is active. */
public final class PartCommands {
  private static final String PREFIX = "org.rankline.trace.ui.";

  private final IWorkbenchPartSite site;

  public PartCommands(IWorkbenchPartSite site) {
    this.site = site;
  }

  /** Handles the command of this name, and returns an action for it, with the given icon. */
  public IAction add(String name, String icon, Runnable work) {
    IAction action = add(name, work);
    action.setImageDescriptor(Icons.named(PartCommands.class, icon));
    return action;
  }

  /** Handles the command of this name, and returns an action for it. */
  public IAction add(String name, Runnable work) {
    IAction action =
        new Action(label(PREFIX + name)) {
          @Override
          public void run() {
            work.run();
          }
        };
    action.setActionDefinitionId(PREFIX + name);
    site.getService(IHandlerService.class)
        .activateHandler(PREFIX + name, new ActionHandler(action));
    return action;
  }

  /** Opens and activates the view of this name. */
  public void showView(String name) {
    try {
      site.getPage().showView(PREFIX + name);
    } catch (PartInitException e) {
      StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW);
    }
  }

  private String label(String id) {
    try {
      return site.getService(ICommandService.class).getCommand(id).getName();
    } catch (NotDefinedException e) {
      throw new IllegalArgumentException(id + " is not in plugin.xml", e);
    }
  }

  /** Turns on the keys of a context while the control has the focus, so text fields keep theirs. */
  public void bindKeys(Control control, String context) {
    IContextService contexts = site.getService(IContextService.class);
    Deque<IContextActivation> active = new ArrayDeque<>();
    control.addListener(
        SWT.FocusIn, event -> active.push(contexts.activateContext(PREFIX + context)));
    control.addListener(
        SWT.FocusOut,
        event -> {
          while (!active.isEmpty()) {
            contexts.deactivateContext(active.pop());
          }
        });
  }
}
