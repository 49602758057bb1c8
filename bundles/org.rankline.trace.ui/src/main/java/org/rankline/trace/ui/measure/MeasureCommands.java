package org.rankline.trace.ui.measure;

import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.statushandlers.StatusManager;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TimelineMenu;
import org.rankline.trace.ui.TraceSession;

/** The editor's commands that open the Range and Drawables views. */
public final class MeasureCommands {
  private MeasureCommands() {}

  /** Handles the commands, and adds them to the menu. */
  public static void add(TraceSession session, IWorkbenchPartSite site, TimelineMenu menu) {
    PartCommands commands = new PartCommands(site);
    menu.add(
        TimelineMenu.Group.MEASURE,
        commands.add("measureRange", () -> measure(session, site.getPage())));
    menu.add(
        TimelineMenu.Group.MEASURE,
        commands.add("showDrawables", () -> show(site.getPage(), "drawables")));
  }

  /** Without a selected range, the selected drawable gives one. */
  private static void measure(TraceSession session, IWorkbenchPage page) {
    Drawable selected = session.selected() == null ? null : session.selected().drawable();
    if (session.selectedRange() == null && selected != null && selected.end() > selected.start()) {
      session.selectRange(new TimeRange(selected.start(), selected.end()));
    }
    show(page, "range");
  }

  private static void show(IWorkbenchPage page, String view) {
    try {
      page.showView("org.rankline.trace.ui." + view, null, IWorkbenchPage.VIEW_VISIBLE);
    } catch (PartInitException e) {
      StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW);
    }
  }
}
