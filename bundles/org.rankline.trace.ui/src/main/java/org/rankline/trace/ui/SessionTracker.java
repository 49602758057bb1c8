package org.rankline.trace.ui;

import java.util.function.BiConsumer;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;

/** Tells a view which trace editor is on top in its page, until its control is disposed. */
public final class SessionTracker implements IPartListener2 {
  private final IWorkbenchPage page;
  private final Control owner;
  private final BiConsumer<TraceSession, TraceSession.Change> listener;
  private TraceSession session;
  private Runnable stopListening = () -> {};

  private SessionTracker(
      IWorkbenchPage page, Control owner, BiConsumer<TraceSession, TraceSession.Change> listener) {
    this.page = page;
    this.owner = owner;
    this.listener = listener;
  }

  /**
   * Passes on every change of the active editor's session. Another editor counts as a change of the
   * trace; the session is null if that editor is no trace editor.
   */
  public static void follow(
      IWorkbenchPage page, Control owner, BiConsumer<TraceSession, TraceSession.Change> listener) {
    SessionTracker tracker = new SessionTracker(page, owner, listener);
    page.addPartListener(tracker);
    owner.addDisposeListener(event -> page.removePartListener(tracker));
    listener.accept(null, TraceSession.Change.TRACE);
    tracker.track(page.getActiveEditor());
  }

  @Override
  public void partActivated(IWorkbenchPartReference part) {
    partBroughtToTop(part);
  }

  @Override
  public void partBroughtToTop(IWorkbenchPartReference part) {
    track(part.getPart(false) instanceof IEditorPart editor ? editor : page.getActiveEditor());
  }

  @Override
  public void partOpened(IWorkbenchPartReference part) {
    track(page.getActiveEditor());
  }

  @Override
  public void partClosed(IWorkbenchPartReference part) {
    if (part.getPart(false) instanceof IEditorPart closed
        && closed.getAdapter(TraceSession.class) == session) {
      track(page.getActiveEditor() == closed ? null : page.getActiveEditor());
    }
  }

  private void track(IEditorPart editor) {
    TraceSession other = editor == null ? null : editor.getAdapter(TraceSession.class);
    if (other != session) {
      stopListening.run();
      session = other;
      stopListening =
          other == null ? () -> {} : other.listen(owner, change -> listener.accept(other, change));
      listener.accept(other, TraceSession.Change.TRACE);
    }
  }
}
