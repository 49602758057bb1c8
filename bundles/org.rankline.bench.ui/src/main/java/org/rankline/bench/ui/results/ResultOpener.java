package org.rankline.bench.ui.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.IEditorLauncher;
import org.rankline.bench.Result;
import org.rankline.bench.ResultFile;
import org.rankline.core.Failures;

/** Opens a result file in the Results view. */
public final class ResultOpener implements IEditorLauncher {
  @Override
  public void open(IPath file) {
    open(file.toFile().toPath());
  }

  static void open(Path file) {
    String name = String.valueOf(file.getFileName());
    AtomicBoolean abandoned = new AtomicBoolean();
    ResultFeed feed = new ResultFeed(() -> abandoned.set(true));
    feed.open("Opening " + name + "...");
    Job.create(
            "Opening " + name,
            monitor -> {
              try {
                Result result = ResultFile.read(file);
                if (abandoned.get() || monitor.isCanceled()) {
                  feed.fail("Opening " + name + " was cancelled.");
                } else {
                  feed.finish(result, name);
                }
              } catch (IOException e) {
                feed.fail(Failures.describe(e));
              }
            })
        .schedule();
  }
}
