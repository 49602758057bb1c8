package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.rankline.core.FileStamp;

/** Notices that files have changed. It polls, since a network file system sends no events. */
final class FileWatch extends Job {
  private static final long PERIOD_MILLIS = 2000;

  private final List<Path> files;
  private final List<String> stamps;
  private final Runnable changed;
  private volatile boolean stopped;

  /** Notes the files as they are now. Once scheduled, runs {@code changed} when they differ. */
  FileWatch(List<Path> files, Runnable changed) {
    super("Watching a trace");
    this.files = files;
    this.changed = changed;
    stamps = stamps();
    setSystem(true);
    setPriority(DECORATE);
  }

  private List<String> stamps() {
    return files.stream().map(FileWatch::stamp).toList();
  }

  private static String stamp(Path file) {
    try {
      return FileStamp.of(file);
    } catch (IOException e) {
      return "gone";
    }
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    if (stamps().equals(stamps)) {
      schedule(PERIOD_MILLIS);
    } else {
      changed.run();
    }
    return Status.OK_STATUS;
  }

  @Override
  public boolean shouldSchedule() {
    return !stopped;
  }

  void stop() {
    stopped = true;
    cancel();
  }
}
