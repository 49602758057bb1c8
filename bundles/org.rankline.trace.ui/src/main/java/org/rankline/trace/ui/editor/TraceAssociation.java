package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.content.IContentType;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IFileEditorInput;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.ide.IEditorAssociationOverride;
import org.rankline.trace.ui.Installed;
import org.rankline.trace.ui.TraceFiles;

/** Opens a trace in our editor whatever its name, unless a special editor claims that name. */
public final class TraceAssociation implements IEditorAssociationOverride {
  /** These take any text, and so know nothing of the file. */
  private static final Set<String> TEXT_EDITORS =
      Set.of("org.eclipse.ui.DefaultTextEditor", "org.eclipse.ui.genericeditor.GenericEditor");

  @Override
  public IEditorDescriptor overrideDefaultEditor(
      IEditorInput input, IContentType type, IEditorDescriptor editor) {
    boolean free =
        editor == null || TEXT_EDITORS.contains(editor.getId()) && !hasChosenEditor(input);
    return free && input instanceof IURIEditorInput file && isTrace(file.getURI())
        ? PlatformUI.getWorkbench().getEditorRegistry().findEditor(TraceEditor.ID)
        : editor;
  }

  /** Whether the user has picked an editor for this file with Open With. */
  private static boolean hasChosenEditor(IEditorInput input) {
    try {
      return input instanceof IFileEditorInput file
          && file.getFile().getPersistentProperty(IDE.EDITOR_KEY) != null;
    } catch (CoreException gone) {
      return false;
    }
  }

  /** Reads the first bytes on the UI thread, so never those of a remote file or a pipe. */
  private static boolean isTrace(URI location) {
    if (location == null || !TraceFiles.isLocal(location)) {
      return false;
    }
    try {
      Path file = TraceFiles.file(location);
      if (!Files.isRegularFile(file)) {
        return false;
      }
      try (InputStream in = Files.newInputStream(file)) {
        return Installed.traces().recognizes(in);
      }
    } catch (IOException unreadable) {
      return false;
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
