package org.rankline.trace.ui.source;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.texteditor.IDocumentProvider;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.calltree.LineCosts;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.CallTreeRequest.Lines;
import org.rankline.trace.service.CallTreeRequest.Selection;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.source.LineMark;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;

/** Marks the active trace's costly lines in the text editors of a page that are in sight. */
public final class SourceMarks implements IPartListener2 {
  private static final String KEY = SourceMarks.class.getName();

  private final IWorkbenchPage page;
  private final Shell shell;
  private final BackgroundRunner runner;
  private final LineCallsCommand command;
  private final Map<IDocument, MarkedFile> marked = new HashMap<>();
  private @Nullable TraceSession session;
  private @Nullable Wanted asked;
  private Runnable stopListening = () -> {};

  /** A text editor's file. */
  private record OpenFile(
      URI location, IDocument document, IAnnotationModelExtension model, boolean dirty) {}

  private record Wanted(Selection selection, Set<OpenFile> files) {}

  private record Found(OpenFile file, List<LineMark> marks, boolean newer) {}

  private SourceMarks(IWorkbenchPage page, Shell shell) {
    this.page = page;
    this.shell = shell;
    runner = BackgroundRunner.quick("Marking the costly lines", shell);
    command = new LineCallsCommand(page, this::recordedLine);
  }

  /** Those of the page, which from now on follow its active trace. */
  public static SourceMarks of(IWorkbenchPage page) {
    Shell shell = page.getWorkbenchWindow().getShell();
    if (shell.getData(KEY) instanceof SourceMarks known && known.page == page) {
      return known;
    }
    SourceMarks marks = new SourceMarks(page, shell);
    shell.setData(KEY, marks);
    page.addPartListener(marks);
    SessionTracker.follow(page, shell, marks::changed);
    // A workspace file's document may live on in another window.
    shell.addDisposeListener(event -> marks.clear());
    return marks;
  }

  private void changed(@Nullable TraceSession active, TraceSession.Change change) {
    if (change == TraceSession.Change.TRACE) {
      clear();
      session = active != null && active.isOpen() ? active : null;
      stopListening.run();
      stopListening = session == null ? () -> {} : session.analyst().listen(this::update);
    }
    if (change == TraceSession.Change.TRACE || change == TraceSession.Change.SELECTION) {
      update();
    }
  }

  private void clear() {
    runner.cancel();
    asked = null;
    command.offer(false);
    marked.values().forEach(MarkedFile::remove);
    marked.clear();
  }

  @Override
  public void partVisible(IWorkbenchPartReference part) {
    updateAfter(part);
  }

  @Override
  public void partInputChanged(IWorkbenchPartReference part) {
    updateAfter(part);
  }

  @Override
  public void partClosed(IWorkbenchPartReference part) {
    updateAfter(part);
  }

  private void updateAfter(IWorkbenchPartReference part) {
    if (part instanceof IEditorReference && session != null) {
      shell.getDisplay().asyncExec(this::update);
    }
  }

  /** Looks at the files anew, since the user may have said where one is. */
  void refresh() {
    asked = null;
    update();
  }

  private int recordedLine(IDocument document, int line) {
    MarkedFile file = marked.get(document);
    return file == null ? line : file.recordedLine(line);
  }

  /** Where a recorded line is after the user's edits. */
  int presentLine(IDocument document, int recorded) {
    MarkedFile file = marked.get(document);
    return file == null ? recorded : file.presentLine(recorded);
  }

  private void update() {
    TraceSession active = session;
    if (active == null || !active.isOpen() || shell.isDisposed()) {
      return;
    }
    List<IDocument> open = files(false).stream().map(OpenFile::document).toList();
    marked.forEach(
        (document, file) -> {
          if (!open.contains(document)) {
            file.remove();
          }
        });
    marked.keySet().retainAll(open);
    Analyst analyst = active.analyst();
    TimeRange range = active.selectedRange();
    Scope scope = range == null ? Scope.WHOLE : Scope.of(range);
    Wanted wanted =
        new Wanted(new Selection(scope, analyst.analysis() != null, analyst.root()), files(true));
    if (!wanted.equals(asked) && !wanted.files.isEmpty()) {
      URI location = active.location();
      runner.ask(
          active,
          (trace, progress) -> find(location, trace, wanted, progress),
          found -> show(active, wanted, found));
    }
    asked = wanted;
  }

  private Set<OpenFile> files(boolean inSight) {
    Set<OpenFile> files = new HashSet<>();
    for (IEditorReference reference : page.getEditorReferences()) {
      IEditorPart part = reference.getEditor(false);
      ITextEditor editor = Adapters.adapt(part, ITextEditor.class);
      IDocumentProvider provider = editor == null ? null : editor.getDocumentProvider();
      if (editor != null
          && provider != null
          && (!inSight || page.isPartVisible(part))
          && editor.getEditorInput() instanceof IURIEditorInput input
          && input.getURI() != null
          && TraceFiles.isLocal(input.getURI())
          && provider.getAnnotationModel(input) instanceof IAnnotationModelExtension model) {
        files.add(new OpenFile(input.getURI(), provider.getDocument(input), model, part.isDirty()));
      }
    }
    return files;
  }

  /** Has an entry for each open file that the trace names. */
  private static List<Found> find(
      URI location, TraceSnapshot trace, Wanted wanted, Progress progress) throws IOException {
    SourceFiles sources = SourceFiles.of(location, trace, progress);
    String of = wanted.selection.scope().equals(Scope.WHOLE) ? "the trace" : "the selected range";
    List<Found> found = new ArrayList<>();
    LineCosts costs = null;
    for (OpenFile open : wanted.files) {
      Path file = TraceFiles.file(open.location);
      List<String> spellings = sources.lookup().recordedAs(file);
      if (!spellings.isEmpty()) {
        costs = costs == null ? trace.ask(new Lines(wanted.selection), progress) : costs;
        found.add(new Found(open, LineMark.of(costs, spellings, of), sources.isNewer(file)));
      }
    }
    return found;
  }

  private void show(TraceSession active, Wanted wanted, List<Found> found) {
    command.offer(!found.isEmpty());
    for (OpenFile open : wanted.files) {
      MarkedFile old = marked.get(open.document);
      if (old != null && found.stream().noneMatch(one -> one.file.equals(open))) {
        old.show(List.of(), "");
      }
    }
    for (Found one : found) {
      String remark =
          (wanted.selection.waits() ? "" : "\nThe waits have not been analysed yet.")
              + (one.newer || one.file.dirty ? "\nThis file" + SourceOpener.NEWER : "");
      marked
          .computeIfAbsent(one.file.document, document -> new MarkedFile(document, one.file.model))
          .show(one.marks, remark);
    }
    if (!found.isEmpty()) {
      active.analyst().want();
    }
  }
}
