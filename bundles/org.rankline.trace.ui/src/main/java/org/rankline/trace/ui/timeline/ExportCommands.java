package org.rankline.trace.ui.timeline;

import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.trace.export.ExportFormat;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.TraceRequest.WriteExport;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TimelineMenu;
import org.rankline.trace.ui.TraceSession;

/** The commands that write the selected range, or else the whole trace, in another format. */
final class ExportCommands {
  private ExportCommands() {}

  /** Handles the commands, and adds them to the menu. */
  static void add(TraceSession session, IWorkbenchPartSite site, TimelineMenu menu) {
    PartCommands commands = new PartCommands(site);
    for (ExportFormat format : ExportFormat.values()) {
      menu.add(
          TimelineMenu.Group.EXPORT,
          commands.add(command(format), () -> export(session, site, format)));
    }
  }

  private static String command(ExportFormat format) {
    return switch (format) {
      case CHROME_JSON -> "exportPerfetto";
      case OTF2 -> "exportOtf2";
      case CLOG2 -> "exportClog2";
      case FOLDED -> "exportFolded";
    };
  }

  private static void export(TraceSession session, IWorkbenchPartSite site, ExportFormat format) {
    if (!session.isOpen()) {
      return;
    }
    TimeRange selected = session.selectedRange();
    TimeRange range = selected == null ? TimeRange.ALL : selected;
    String title =
        "Export " + (selected == null ? "Trace" : "Selected Range") + " for " + format.audience();
    new FileCommand(site, session, title)
        .export(
            format.extension(),
            (file, trace, progress) ->
                trace.ask(new WriteExport(format, range, file.toString()), progress));
  }
}
