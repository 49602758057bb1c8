package org.rankline.app;

import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.part.EditorPart;

/** Holds the first screen in the editor area, where its jobs then show their results. */
public final class WelcomeEditor extends EditorPart {
  private WelcomePane pane;

  static void open(IWorkbenchPage page) throws PartInitException {
    page.openEditor(WelcomeInput.INSTANCE, "org.rankline.app.welcome");
  }

  @Override
  public void init(IEditorSite site, IEditorInput input) throws PartInitException {
    if (input != WelcomeInput.INSTANCE) {
      throw new PartInitException("The Welcome page cannot show " + input.getName() + ".");
    }
    setSite(site);
    setInput(input);
  }

  @Override
  public void createPartControl(Composite parent) {
    pane = new WelcomePane(parent, this::execute);
  }

  private void execute(String command) {
    try {
      getSite().getService(IHandlerService.class).executeCommand(command, null);
    } catch (CommandException e) {
      Windows.show(new CoreException(Status.error("Cannot run " + command, e)));
    }
  }

  @Override
  public void setFocus() {
    pane.setFocus();
  }

  @Override
  public boolean isDirty() {
    return false;
  }

  @Override
  public boolean isSaveAsAllowed() {
    return false;
  }

  @Override
  public void doSave(IProgressMonitor monitor) {}

  @Override
  public void doSaveAs() {}
}
