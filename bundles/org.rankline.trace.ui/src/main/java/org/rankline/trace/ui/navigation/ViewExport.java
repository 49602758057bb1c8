package org.rankline.trace.ui.navigation;

import java.util.Locale;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Picture;
import org.rankline.trace.render.Viewport;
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

    Look look = session.look();
    Viewport view = session.view();
    int width = Math.max(LEAST_WIDTH, timeline.getSize().x);
    int height = Math.max(LEAST_HEIGHT, timeline.getSize().y + KEY_HEIGHT);
    new FileCommand(site, session, title)
        .extract(
            "." + format,
            (file, query, progress) -> {
              Picture picture =
                  new Picture(
                      query, look, width, height, room -> view.resize(room.width(), room.height()));
              AtomicFiles.write(
                  file,
                  format.equals("svg")
                      ? out -> picture.writeSvg(out, progress)
                      : out -> picture.writePng(out, progress));
            });
  }
}
