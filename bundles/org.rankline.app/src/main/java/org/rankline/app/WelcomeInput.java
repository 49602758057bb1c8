package org.rankline.app;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IPersistableElement;

/** What the first screen is opened on. It is neither a recent file nor restored at a start. */
enum WelcomeInput implements IEditorInput {
  INSTANCE;

  @Override
  public boolean exists() {
    return false;
  }

  @Override
  public ImageDescriptor getImageDescriptor() {
    return null;
  }

  @Override
  public String getName() {
    return "Welcome";
  }

  @Override
  public String getToolTipText() {
    return getName();
  }

  @Override
  public IPersistableElement getPersistable() {
    return null;
  }

  @Override
  public <T> T getAdapter(Class<T> type) {
    return null;
  }
}
