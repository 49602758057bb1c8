package org.rankline.trace.ui.navigation;

import java.util.Locale;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.service.TimelineRequest.DrawPicture;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.TraceSession;

/** Saves what the timeline shows as a picture, in a job. */
final class ViewExport {
  /** Room for the tallest key, so that no row in view is cut off. */
  private static final int KEY_HEIGHT = 68;

  private static final int LEAST_WIDTH = 320;
  private static final int LEAST_HEIGHT = 200;

  private final IWorkbenchPartSite site;
  private final TraceSession session;
  private final Control timeline;

  ViewExport(IWorkbenchPartSite site, TraceSession session, Control timeline) {
    this.site = site;
    this.session = session;
    this.timeline = timeline;
  }

  /** Asks for a file and writes it; the format is "png" or "svg". */
  void export(String format) {
    String title = "Export View as " + format.toUpperCase(Locale.ROOT);

    int width = Math.max(LEAST_WIDTH, timeline.getSize().x);
    int height = Math.max(LEAST_HEIGHT, timeline.getSize().y + KEY_HEIGHT);
    PictureFormat kind = PictureFormat.valueOf(format.toUpperCase(Locale.ROOT));
    DrawPicture request =
        new DrawPicture(kind, width, height, session.viewSettings(), false, session.lookSettings());
    TraceSnapshot trace = session.trace();
    new FileCommand(site, session, title)
        .save(
            "." + format,
            (file, progress) -> {
              byte[] picture = trace.ask(request, progress);
              AtomicFiles.write(file, out -> out.write(picture));
            });
  }
}
