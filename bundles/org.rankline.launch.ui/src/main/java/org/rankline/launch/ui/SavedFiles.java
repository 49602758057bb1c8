package org.rankline.launch.ui;

import java.nio.file.Path;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;

/** The workspace as the place where runs leave their files. */
public final class SavedFiles {
  private SavedFiles() {}

  /** The workspace's folder. */
  public static Path workspace() {
    return ResourcesPlugin.getWorkspace().getRoot().getLocation().toPath();
  }

  /** Shows a new file in its project, if it has one. Not for the UI thread. */
  public static void refresh(Path file) {
    try {
      for (IResource found :
          ResourcesPlugin.getWorkspace().getRoot().findFilesForLocationURI(file.toUri())) {
        found.refreshLocal(IResource.DEPTH_ZERO, null);
      }
    } catch (CoreException e) {
      Platform.getLog(SavedFiles.class).log(e.getStatus());
    }
  }
}
