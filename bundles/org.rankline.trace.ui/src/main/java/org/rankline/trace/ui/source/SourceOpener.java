package org.rankline.trace.ui.source;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.texteditor.ITextEditor;
import org.rankline.core.Failures;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.service.source.SourceLookup;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;

/** Opens the source at a place that the active trace names. */
public final class SourceOpener {
  static final String NEWER = " is newer than the recording, so its lines may have moved.";

  private static final String TITLE = "Open Source";

  private final IEditorPart timeline;
  private final TraceSession session;
  private final SourceLine source;
  private final boolean ofOtherTrace;
  private final Shell shell;
  private final BackgroundRunner runner;

  private SourceOpener(IEditorPart timeline, SourceLine source, boolean ofOtherTrace) {
    this.ofOtherTrace = ofOtherTrace;
    this.timeline = timeline;
    this.source = source;
    session = timeline.getAdapter(TraceSession.class);
    shell = timeline.getSite().getShell();
    runner =
        BackgroundRunner.visible(
            "Looking for " + SourceLookup.fileName(source.file()), shell, this::fail);
  }

  /**
   * Finds the file in the background, and opens it at the line; or tells the user why it cannot.
   * Call it on the UI thread.
   */
  public static void open(IWorkbenchPage page, CodePlace place) {
    open(page, place, false);
  }

  /** The same for a place that only a trace names with which the active one is compared. */
  public static void openOfOtherTrace(IWorkbenchPage page, CodePlace place) {
    open(page, place, true);
  }

  private static void open(IWorkbenchPage page, CodePlace place, boolean ofOtherTrace) {
    IEditorPart timeline = SessionTracker.editor(page);
    if (place.source().file().isEmpty()) {
      MessageDialog.openInformation(page.getWorkbenchWindow().getShell(), TITLE, whyNoLine(place));
    } else if (timeline != null) {
      new SourceOpener(timeline, place.source(), ofOtherTrace).find();
    }
  }

  private static String whyNoLine(CodePlace place) {
    String function = place.function().isEmpty() ? "this place" : place.function();
    if (place.module().isEmpty()) {
      return "The trace has no source line for %s. To get lines, compile with -g and record the program with Rankline. Optimisation can stay on."
          .formatted(function);
    }
    return "The trace has no source line for %s, because %s had no debug information for it. Compile it with -g, or install its debug symbols, and record again. Optimisation can stay on."
        .formatted(function, place.module());
  }

  private void find() {
    URI location = session.location();
    runner.<Runnable>ask(
        session,
        (trace, progress) -> {
          SourceFiles files = SourceFiles.of(location, trace, progress);
          SourceLookup.Result found = files.lookup().find(source.file());
          return found.file().isPresent()
              ? prepare(files, found.file().get())
              : () -> ask(files, found.candidates());
        },
        Runnable::run);
  }

  private void ask(SourceFiles files, List<Path> candidates) {
    Optional<Path> answer = LocateDialog.ask(shell, source.file(), candidates);
    if (answer.isPresent()) {
      runner.<Runnable>ask(
          session,
          (trace, progress) -> {
            files.remember(source.file(), answer.get());
            return prepare(files, answer.get());
          },
          Runnable::run);
    }
  }

  /** Does the I/O, and returns what is left for the UI thread. */
  private Runnable prepare(SourceFiles files, Path file) {
    IEditorInput input = SourceFiles.input(file);
    boolean newer = files.isNewer(file);
    return () -> show(input, newer);
  }

  private void show(IEditorInput input, boolean newer) {
    try {
      ITextEditor editor = SourceEditors.open(input, timeline);
      marks().refresh();
      String name = input.getName();
      if (!reveal(editor)) {
        warn(editor, name + " has no line " + source.line() + ", so it is not what was recorded.");
      } else if (ofOtherTrace) {
        warn(editor, "Only the other trace has this line, so it may have moved or gone.");
      } else if (newer || editor.isDirty()) {
        warn(editor, name + NEWER);
      } else if (source.line() == 0) {
        warn(editor, "The trace names " + name + ", but no line. Compile with -g to get lines.");
      } else {
        editor.getEditorSite().getActionBars().getStatusLineManager().setMessage(null);
      }
    } catch (PartInitException e) {
      fail(Failures.describe(e));
    }
  }

  private SourceMarks marks() {
    return SourceMarks.of(timeline.getSite().getPage());
  }

  /** False if the file has no such line. */
  private boolean reveal(ITextEditor editor) {
    IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
    try {
      if (source.line() > 0 && document != null) {
        IRegion line =
            document.getLineInformation(marks().presentLine(document, source.line()) - 1);
        editor.selectAndReveal(line.getOffset(), line.getLength());
      }
      return true;
    } catch (BadLocationException e) {
      return false;
    }
  }

  /** Puts a warning into the editor's status line. */
  static void warn(IEditorPart editor, String text) {
    ISharedImages images = PlatformUI.getWorkbench().getSharedImages();
    editor
        .getEditorSite()
        .getActionBars()
        .getStatusLineManager()
        .setMessage(images.getImage(ISharedImages.IMG_OBJS_WARN_TSK), text);
  }

  private void fail(String why) {
    MessageDialog.openError(shell, TITLE, why);
  }
}
