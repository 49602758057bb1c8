package org.rankline.trace.ui.navigation;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Picture;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.ui.TraceSession;

/** Saves what the timeline shows as a picture, in a job. */
final class ViewExport {
  private static final int KEY_HEIGHT = 48;
  private static final int LEAST_WIDTH = 320;
  private static final int LEAST_HEIGHT = 200;

  private final TraceSession session;
  private final Control timeline;
  private String folder;

  ViewExport(TraceSession session, Control timeline) {
    this.session = session;
    this.timeline = timeline;
  }

  /** Asks for a file and writes it; the format is "png" or "svg". */
  void export(String format) {
    String title = "Export View as " + format.toUpperCase(Locale.ROOT);
    FileDialog dialog = new FileDialog(timeline.getShell(), SWT.SAVE);
    dialog.setText(title);
    dialog.setFilterExtensions(new String[] {"*." + format});
    dialog.setFilterPath(folder);
    dialog.setFileName(
        session.location().getPath().replaceAll(".*/|\\.[^./]*$", "") + "." + format);
    dialog.setOverwrite(true);
    String chosen = dialog.open();
    if (chosen == null || !session.isOpen()) {
      return;
    }
    folder = dialog.getFilterPath();
    Trace trace = session.trace();
    URI source = session.location();
    Look look = session.look();
    Viewport view = session.view();
    int width = Math.max(LEAST_WIDTH, timeline.getSize().x);
    int height = Math.max(LEAST_HEIGHT, timeline.getSize().y + KEY_HEIGHT);
    Job.create(
            title,
            monitor -> {
              Path file = Path.of(chosen);
              Progress progress =
                  new Progress() {
                    @Override
                    public boolean isCancelled() {
                      return monitor.isCanceled();
                    }
                  };
              try (Query query = trace.query()) {
                if (isTrace(file, source)) {
                  return Status.error(file + " is the trace itself; choose another name.");
                }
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

  private static boolean isTrace(Path file, URI source) throws IOException {
    return "file".equals(source.getScheme())
        && Files.exists(file)
        && Files.exists(Path.of(source))
        && Files.isSameFile(file, Path.of(source));
  }
}
