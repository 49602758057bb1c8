package org.rankline.trace.ui.legend;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.part.PageBook;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;

/** The categories of the active trace: their colours, their profile, and whether they are shown. */
public final class LegendView extends ViewPart {
  private PageBook book;
  private Label empty;
  private LegendPanel panel;

  @Override
  public void createPartControl(Composite parent) {
    book = new PageBook(parent, SWT.NONE);
    Composite blank = new Composite(book, SWT.NONE);
    GridLayoutFactory.swtDefaults().applyTo(blank);
    empty = new Label(blank, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(empty);
    empty.setText("Open a trace to see its categories here (File > Open Trace).");
    PartCommands commands = new PartCommands(getSite());
    panel = new LegendPanel(book, commands);
    new LegendCommands(panel, getViewSite(), commands);
    SessionTracker.follow(getSite().getPage(), book, this::changed);
  }

  private void changed(TraceSession session, TraceSession.Change change) {
    if (change == TraceSession.Change.TRACE) {
      boolean open = session != null && session.isOpen();
      panel.show(open ? session : null);
      book.showPage(open ? panel.control() : empty.getParent());
    } else if (change == TraceSession.Change.LOOK) {
      panel.list();
    } else {
      panel.measure();
    }
  }

  @Override
  public void setFocus() {
    if (!panel.table().control().setFocus()) {
      book.setFocus();
    }
  }
}
