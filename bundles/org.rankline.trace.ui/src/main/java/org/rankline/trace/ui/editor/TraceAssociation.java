package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.InputStream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.content.IContentDescriber;
import org.eclipse.core.runtime.content.IContentType;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IEditorAssociationOverride;

/** Opens a trace in our editor whatever its name, if no other editor claims that name. */
public final class TraceAssociation implements IEditorAssociationOverride {
  @Override
  public IEditorDescriptor overrideDefaultEditor(
      IEditorInput input, IContentType type, IEditorDescriptor editor) {
    if (editor != null || !(input instanceof IURIEditorInput file) || file.getURI() == null) {
      return editor;
    }
    // The workbench has just read these same bytes, on this thread, to look for a content type.
    try (InputStream in = EFS.getStore(file.getURI()).openInputStream(EFS.NONE, null)) {
      boolean trace = new TraceDescriber().describe(in, null) == IContentDescriber.VALID;
      return trace
          ? PlatformUI.getWorkbench().getEditorRegistry().findEditor(TraceEditor.ID)
          : null;
    } catch (IOException | CoreException e) {
      return null;
    }
  }

  @Override
  public IEditorDescriptor overrideDefaultEditor(
      String name, IContentType type, IEditorDescriptor editor) {
    return editor;
  }

  @Override
  public IEditorDescriptor[] overrideEditors(
      IEditorInput input, IContentType type, IEditorDescriptor[] editors) {
    return editors;
  }

  @Override
  public IEditorDescriptor[] overrideEditors(
      String name, IContentType type, IEditorDescriptor[] editors) {
    return editors;
  }
}
