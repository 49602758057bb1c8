package org.rankline.trace.ui.measure;

import java.net.URI;
import java.util.List;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.statushandlers.StatusManager;
import org.rankline.trace.export.Export;
import org.rankline.trace.export.ExportFormat;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.timeline.TimelineMenu;

/** The editor's commands that open the Range and Drawables views, and its export for Perfetto. */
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
    menu.add(
        TimelineMenu.Group.EXPORT,
        commands.add("exportPerfetto", () -> exportForPerfetto(session, site)));
  }

  /** Writes the selected range, or else the whole trace, as Chrome trace JSON. */
  private static void exportForPerfetto(TraceSession session, IWorkbenchPartSite site) {
    if (!session.isOpen()) {
      return;
    }
    TimeRange selected = session.selectedRange();
    TimeRange range = selected == null ? TimeRange.ALL : selected;
    String title = "Export " + (selected == null ? "Trace" : "Selected Range") + " for Perfetto";
    URI location = session.location();
    new FileCommand(site, session, title)
        .extract(
            ".json",
            (file, query, progress) ->
                new Export(
                        ExportFormat.CHROME_JSON, range, file, List.of(TraceFiles.file(location)))
                    .write(query, progress));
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
