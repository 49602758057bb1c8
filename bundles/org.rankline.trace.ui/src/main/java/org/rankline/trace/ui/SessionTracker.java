package org.rankline.trace.ui;

import java.util.function.BiConsumer;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.texteditor.ITextEditor;

/**
 * Knows a page's active trace: that of the editor on top or, while that is a text editor, the one
 * that was active before it.
 */
public final class SessionTracker implements IPartListener2 {
  private static final String KEY = SessionTracker.class.getName();

  private final IWorkbenchPage page;
  private final Shell shell;
  private final ListenerList<BiConsumer<TraceSession, TraceSession.Change>> listeners =
      new ListenerList<>(ListenerList.IDENTITY);
  private IEditorPart editor;
  private TraceSession session;
  private Runnable stopListening = () -> {};

  private SessionTracker(IWorkbenchPage page, Shell shell) {
    this.page = page;
    this.shell = shell;
  }

  private static SessionTracker of(IWorkbenchPage page) {
    Shell shell = page.getWorkbenchWindow().getShell();
    if (shell.getData(KEY) instanceof SessionTracker known && known.page == page) {
      return known;
    }
    SessionTracker tracker = new SessionTracker(page, shell);
    shell.setData(KEY, tracker);
    page.addPartListener(tracker);
    tracker.track(page.getActiveEditor());
    return tracker;
  }

  /**
   * Passes on every change of the active trace's session, until the control is disposed. Another
   * editor counts as a change of the trace; the session is null if no trace is active.
   */
  public static void follow(
      IWorkbenchPage page, Control owner, BiConsumer<TraceSession, TraceSession.Change> listener) {
    SessionTracker tracker = of(page);
    tracker.listeners.add(listener);
    owner.addDisposeListener(event -> tracker.listeners.remove(listener));
    listener.accept(null, TraceSession.Change.TRACE);
    if (tracker.session != null) {
      listener.accept(tracker.session, TraceSession.Change.TRACE);
    }
  }

  /** The editor of the active trace, or null. */
  public static IEditorPart editor(IWorkbenchPage page) {
    return of(page).editor;
  }

  @Override
  public void partActivated(IWorkbenchPartReference part) {
    partBroughtToTop(part);
  }

  @Override
  public void partBroughtToTop(IWorkbenchPartReference part) {
    track(part.getPart(false) instanceof IEditorPart top ? top : page.getActiveEditor());
  }

  @Override
  public void partOpened(IWorkbenchPartReference part) {
    track(page.getActiveEditor());
  }

  @Override
  public void partClosed(IWorkbenchPartReference part) {
    if (editor != null && part.getPart(false) == editor) {
      IEditorPart next = page.getActiveEditor();
      track(next == editor || isText(next) ? null : next);
    }
  }

  private static boolean isText(IEditorPart part) {
    return Adapters.adapt(part, ITextEditor.class) != null;
  }

  private void track(IEditorPart top) {
    TraceSession other = top == null ? null : top.getAdapter(TraceSession.class);
    if (other != session && !isText(top)) {
      stopListening.run();
      editor = other == null ? null : top;
      session = other;
      stopListening =
          other == null || shell.isDisposed() ? () -> {} : other.listen(shell, this::fire);
      fire(TraceSession.Change.TRACE);
    }
  }

  private void fire(TraceSession.Change change) {
    listeners.forEach(listener -> SafeRunner.run(() -> listener.accept(session, change)));
  }
}
