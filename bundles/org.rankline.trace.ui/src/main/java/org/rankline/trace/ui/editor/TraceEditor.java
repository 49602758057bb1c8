package org.rankline.trace.ui.editor;

import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.part.EditorPart;
import org.eclipse.ui.views.properties.IPropertySheetPage;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.legend.LegendMemory;
import org.rankline.trace.ui.source.SourceMarks;
import org.rankline.trace.ui.timeline.TimelinePanel;

/** Shows a trace file as a timeline. It never changes the file. */
public final class TraceEditor extends EditorPart {
  static final String ID = "org.rankline.trace.ui.editor";

  private final TraceSession session =
      new TraceSession(
          () -> ((IURIEditorInput) getEditorInput()).getURI(), () -> this.loader.load());
  private TraceLoader loader;
  private TimelinePanel timeline;

  @Override
  public void init(IEditorSite site, IEditorInput input) throws PartInitException {
    if (!(input instanceof IURIEditorInput file) || file.getURI() == null) {
      throw new PartInitException(input.getName() + " is not a file; save it as one first.");
    }
    setSite(site);
    setInput(input);
    setPartName(input.getName());
  }

  @Override
  public void createPartControl(Composite parent) {
    Composite root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(root);
    loader =
        new TraceLoader(
            (IURIEditorInput) getEditorInput(), session, root, new PartCommands(getSite()));
    timeline = new TimelinePanel(root, session, getSite());
    getSite().setSelectionProvider(new SessionSelection(session, root));
    LegendMemory.attach(session, root);
    SourceMarks.of(getSite().getPage());
    loader.load();
  }

  @Override
  public <T> T getAdapter(Class<T> type) {
    if (type == TraceSession.class) {
      return type.cast(session);
    }
    return type == IPropertySheetPage.class
        ? type.cast(new DetailsSource.Page())
        : super.getAdapter(type);
  }

  @Override
  public void setFocus() {
    timeline.setFocus();
  }

  @Override
  public void dispose() {
    if (loader != null) {
      loader.close();
    }
    super.dispose();
  }

  @Override
  public boolean isDirty() {
    return false;
  }

  @Override
  public boolean isSaveAsAllowed() {
    return false;
  }

  @Override
  public void doSave(IProgressMonitor monitor) {
    // Never dirty.
  }

  @Override
  public void doSaveAs() {
    // Not allowed.
  }
}
