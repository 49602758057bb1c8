package org.rankline.trace.ui.editor;

import org.eclipse.core.runtime.ListenerList;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.TraceSession;

/** Offers a session's selected drawable to the workbench. */
final class SessionSelection implements ISelectionProvider {
  private final ListenerList<ISelectionChangedListener> listeners = new ListenerList<>();
  private final TraceSession session;
  private Details announced;

  SessionSelection(TraceSession session, Widget owner) {
    this.session = session;
    session.listen(owner, change -> announce());
  }

  private void announce() {
    if (announced != session.selected()) {
      announced = session.selected();
      SelectionChangedEvent event = new SelectionChangedEvent(this, getSelection());
      listeners.forEach(listener -> listener.selectionChanged(event));
    }
  }

  @Override
  public ISelection getSelection() {
    Details selected = session.selected();
    return selected == null
        ? StructuredSelection.EMPTY
        : new StructuredSelection(new DetailsSource(selected));
  }

  @Override
  public void setSelection(ISelection selection) {
    if (selection instanceof IStructuredSelection items) {
      session.select(
          items.getFirstElement() instanceof DetailsSource source ? source.details() : null);
    }
  }

  @Override
  public void addSelectionChangedListener(ISelectionChangedListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeSelectionChangedListener(ISelectionChangedListener listener) {
    listeners.remove(listener);
  }
}
