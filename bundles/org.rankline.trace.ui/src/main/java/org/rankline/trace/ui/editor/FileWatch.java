package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.FileStamp;
import org.rankline.trace.ui.BackgroundRunner;

/** Notices that files have changed. It polls, since a network file system sends no events. */
final class FileWatch {
  private static final int PERIOD_MILLIS = 2000;

  private final Display display;
  private final BackgroundRunner runner;
  private final Runnable changed;
  private final Runnable look = this::look;
  private Stamps watched;

  /** Files as they were at one time. */
  record Stamps(List<Path> files, List<String> stamps) {
    /** As they are now. Not for the UI thread. */
    static Stamps of(List<Path> files) {
      return new Stamps(files, files.stream().map(Stamps::stamp).toList());
    }

    private static String stamp(Path file) {
      try {
        return FileStamp.of(file);
      } catch (IOException e) {
        return "gone";
      }
    }
  }

  FileWatch(Widget owner, Runnable changed) {
    this.changed = changed;
    display = owner.getDisplay();
    runner = BackgroundRunner.quick("Watching a trace", owner);
    owner.addListener(SWT.Dispose, event -> stop());
  }

  /** Tells once when the files differ from this. */
  void watch(Stamps stamps) {
    watched = stamps;
    display.timerExec(PERIOD_MILLIS, look);
  }

  private void look() {
    Stamps before = watched;
    runner.run(
        progress -> Stamps.of(before.files()),
        now -> {
          if (now.equals(before)) {
            watch(before);
          } else {
            changed.run();
          }
        });
  }

  void stop() {
    runner.cancel();
    display.timerExec(-1, look);
  }
}
