package org.rankline.trace.ui;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.IWorkbenchWindow;
import org.rankline.core.Progress;
import org.rankline.trace.service.TraceSnapshot;

/**
 * A part's command that asks for a file and works on it in a job. The status line tells of success,
 * and a dialog of failure.
 */
public final class FileCommand {
  /** The folder that was chosen last, or null. Only the UI thread touches it. */
  private static String folder;

  private final IWorkbenchWindow window;
  private final Shell shell;
  private final String title;
  private final TraceSnapshot trace;
  private final List<URI> locations = new ArrayList<>();

  /** Writes a file. */
  public interface Content {
    void write(Path file, Progress progress) throws IOException;
  }

  /** Writes a file from the trace's answers, and returns what the user should know about it. */
  public interface Export {
    List<String> write(Path file, TraceSnapshot trace, Progress progress) throws IOException;
  }

  /** Works on a file, and returns what is left to do on the UI thread. */
  public interface Work {
    Runnable on(Path file, Progress progress) throws IOException;
  }

  /** A command about the trace that the session has now. */
  public FileCommand(IWorkbenchPartSite site, TraceSession session, String title) {
    window = site.getWorkbenchWindow();
    shell = site.getShell();
    this.title = title;
    trace = session.trace();
    locations.add(session.location());
  }

  /** Names a second trace that must not be written over. */
  public FileCommand sparing(URI other) {
    locations.add(other);
    return this;
  }

  /** Asks for a file, proposing the trace's name with this ending, and writes it. */
  public void save(String ending, Content content) {
    export(
        ending,
        (file, unused, progress) -> {
          content.write(file, progress);
          return List.of();
        });
  }

  /** The same as {@link #save}, for a file that comes with notes. */
  public void export(String ending, Export export) {
    start(
        ask(SWT.SAVE, ending),
        (file, progress) -> {
          spareTraces(file);
          List<String> notes = export.write(file, trace, progress);
          return () -> {
            say("Saved " + file);
            if (!notes.isEmpty()) {
              MessageDialog.openInformation(
                  shell,
                  title,
                  LegacyActionTools.escapeMnemonics(
                      "Saved " + file + ". Note:\n\n" + String.join("\n", notes)));
            }
          };
        });
  }

  /** Asks for an existing file with this ending. */
  public void open(String ending, Work work) {
    start(ask(SWT.OPEN, ending), work);
  }

  /** Begins in the folder chosen last, or else in the trace's. Null if cancelled. */
  private Path ask(int style, String ending) {
    URI location = locations.get(0);
    FileDialog dialog = new FileDialog(shell, style);
    dialog.setText(title);
    dialog.setFilterExtensions(new String[] {"*" + ending, "*"});
    dialog.setFilterPath(
        folder == null && TraceFiles.isLocal(location)
            ? new File(location.getPath()).getParent()
            : folder);
    if (style == SWT.SAVE) {
      String name = TraceFiles.name(location);
      String stem = name.replaceFirst("\\.[^.]*$", "");
      dialog.setFileName(stem + (name.equals(stem + ending) ? "-export" : "") + ending);
      dialog.setOverwrite(true);
    }
    String chosen = dialog.open();
    if (chosen == null) {
      return null;
    }
    folder = dialog.getFilterPath();
    return Path.of(chosen);
  }

  private void spareTraces(Path file) throws IOException {
    for (URI location : locations) {
      if (Installed.traces().isPartOf(file, TraceFiles.file(location))) {
        throw new IOException(file + " is the trace itself; choose another name.");
      }
    }
  }

  private void start(Path file, Work work) {
    if (file == null) {
      return;
    }

    BackgroundRunner.Observer observer =
        new BackgroundRunner.Observer() {
          @Override
          public void failed(String why) {
            MessageDialog.openError(shell, title, LegacyActionTools.escapeMnemonics(why));
          }

          @Override
          public void cancelled() {
            say(title + " was cancelled.");
          }
        };
    BackgroundRunner.visible(title, shell, observer)
        .run(progress -> work.on(file, progress), Runnable::run);
  }

  /** Writes in the status line of the part that is active by now, which alone is seen. */
  public void say(String message) {
    IWorkbenchPart part = window.getPartService().getActivePart();
    if (part != null && part.getSite() instanceof IViewSite view) {
      view.getActionBars().getStatusLineManager().setMessage(message);
    } else if (part != null && part.getSite() instanceof IEditorSite editor) {
      editor.getActionBars().getStatusLineManager().setMessage(message);
    }
  }
}
