package org.rankline.trace.ui.navigation;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Picture;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.ui.ExportFiles;
import org.rankline.trace.ui.TraceSession;

/** Saves what the timeline shows as a picture, in a job. */
final class ViewExport {
  /** Room for the tallest key, so that no row in view is cut off. */
  private static final int KEY_HEIGHT = 68;

  private static final int LEAST_WIDTH = 320;
  private static final int LEAST_HEIGHT = 200;

  private final TraceSession session;
  private final Control timeline;

  ViewExport(TraceSession session, Control timeline) {
    this.session = session;
    this.timeline = timeline;
  }

  /** Asks for a file and writes it; the format is "png" or "svg". */
  void export(String format) {
    String title = "Export View as " + format.toUpperCase(Locale.ROOT);
    Path file =
        ExportFiles.ask(timeline.getShell(), title, SWT.SAVE, session.location(), "." + format);
    if (file == null || !session.isOpen()) {
      return;
    }
    Trace trace = session.trace();
    URI source = session.location();
    Look look = session.look();
    Viewport view = session.view();
    int width = Math.max(LEAST_WIDTH, timeline.getSize().x);
    int height = Math.max(LEAST_HEIGHT, timeline.getSize().y + KEY_HEIGHT);
    Job.create(
            title,
            monitor -> {
              Progress progress =
                  new Progress() {
                    @Override
                    public boolean isCancelled() {
                      return monitor.isCanceled();
                    }
                  };
              try (Query query = trace.query()) {
                ExportFiles.spare(source, file);
                Picture picture =
                    new Picture(
                        query,
                        look,
                        width,
                        height,
                        room -> view.resize(room.width(), room.height()));
                AtomicFiles.write(
                    file,
                    format.equals("svg")
                        ? out -> picture.writeSvg(out, progress)
                        : out -> picture.writePng(out, progress));
                return Status.OK_STATUS;
              } catch (CancellationException e) {
                return Status.CANCEL_STATUS;
              } catch (IOException e) {
                return Status.error(Failures.describe(e));
              }
            })
        .schedule();
  }
}
