package org.rankline.trace.ui;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;

/** Asks for the files that are made from a trace. */
public final class ExportFiles {
  /** The folder that was chosen last, or null. Only the UI thread touches it. */
  private static String folder;

  private ExportFiles() {}

  /**
   * Asks for a file with this ending, to {@link SWT#SAVE} under the trace's name or to {@link
   * SWT#OPEN}. It begins in the folder chosen last, or else in the trace's. Null if cancelled.
   */
  public static Path ask(Shell shell, String title, int style, URI trace, String ending) {
    FileDialog dialog = new FileDialog(shell, style);
    dialog.setText(title);
    dialog.setFilterExtensions(new String[] {"*" + ending, "*"});
    dialog.setFilterPath(
        folder == null && isLocal(trace) ? Path.of(trace).getParent().toString() : folder);
    if (style == SWT.SAVE) {
      dialog.setFileName(trace.getPath().replaceAll(".*/|\\.[^./]*$", "") + ending);
      dialog.setOverwrite(true);
    }
    String chosen = dialog.open();
    if (chosen == null) {
      return null;
    }
    folder = dialog.getFilterPath();
    return Path.of(chosen);
  }

  /** Refuses a file that is the trace itself. */
  public static void spare(URI trace, Path file) throws IOException {
    if (isLocal(trace)
        && Files.exists(file)
        && Files.exists(Path.of(trace))
        && Files.isSameFile(file, Path.of(trace))) {
      throw new IOException(file + " is the trace itself; choose another name.");
    }
  }

  private static boolean isLocal(URI trace) {
    return "file".equals(trace.getScheme());
  }
}
