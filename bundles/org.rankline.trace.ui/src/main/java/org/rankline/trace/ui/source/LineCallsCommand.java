package org.rankline.trace.ui.source;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.source.IVerticalRulerInfo;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.SourceLine;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.service.TraceRequest.HasLine;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;

/** Goes from a line in a text editor to its calls and samples on the active trace's timeline. */
final class LineCallsCommand extends AbstractHandler {
  private static final String ID = "org.rankline.trace.ui.showLineOnTimeline";
  private static final String FROM_RULER = "org.rankline.trace.ui.fromRuler";

  private final IWorkbenchPage page;
  private final BiFunction<IDocument, Integer, Integer> recordedLine;
  private final BackgroundRunner runner;

  LineCallsCommand(IWorkbenchPage page, BiFunction<IDocument, Integer, Integer> recordedLine) {
    this.page = page;
    this.recordedLine = recordedLine;
    runner = BackgroundRunner.quick("Looking for a line", page.getWorkbenchWindow().getShell());
    page.getWorkbenchWindow().getService(IHandlerService.class).activateHandler(ID, this);
  }

  /** The menus have the command only while it is offered. */
  void offer(boolean offered) {
    setBaseEnabled(offered);
  }

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    IEditorPart timeline = SessionTracker.editor(page);
    ITextEditor editor = Adapters.adapt(page.getActiveEditor(), ITextEditor.class);
    if (timeline == null
        || editor == null
        || !(editor.getEditorInput() instanceof IURIEditorInput input)) {
      return null;
    }
    int shown = line(editor, event.getParameter(FROM_RULER) != null);
    int line = recordedLine.apply(editor.getDocumentProvider().getDocument(input), shown);
    TraceSession session = timeline.getAdapter(TraceSession.class);
    URI location = session.location();
    URI file = input.getURI();
    runner.ask(
        session,
        (trace, progress) -> find(location, trace, file, line, progress),
        found -> {
          if (found.isPresent()) {
            editor.getEditorSite().getActionBars().getStatusLineManager().setMessage(null);
            page.activate(timeline);
            session.findCode(found.get());
          } else {
            SourceOpener.warn(
                editor,
                "%s has no call and no sample at line %d of %s."
                    .formatted(timeline.getTitle(), shown, input.getName()));
          }
        });
    return null;
  }

  private static int line(ITextEditor editor, boolean fromRuler) {
    IVerticalRulerInfo ruler = editor.getAdapter(IVerticalRulerInfo.class);
    if (fromRuler && ruler != null) {
      return ruler.getLineOfLastMouseButtonActivity() + 1;
    }
    return editor.getSelectionProvider().getSelection() instanceof ITextSelection selection
        ? selection.getStartLine() + 1
        : 0;
  }

  private static Optional<CodeFilter> find(
      URI location, TraceSnapshot trace, URI file, int line, Progress progress) throws IOException {
    List<String> spellings =
        line > 0 && TraceFiles.isLocal(file)
            ? SourceFiles.of(location, trace, progress).lookup().recordedAs(TraceFiles.file(file))
            : List.of();
    for (String spelling : spellings) {
      if (trace.ask(new HasLine(new SourceLine(spelling, line)), progress)) {
        return Optional.of(CodeFilter.ofLine(spelling, line));
      }
    }
    return Optional.empty();
  }
}
