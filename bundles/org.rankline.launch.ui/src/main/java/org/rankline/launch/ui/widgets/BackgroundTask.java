package org.rankline.launch.ui.widgets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.ui.MonitorProgress;

/** One kind of work that a control waits for. Starting it anew drops the earlier answer. */
public final class BackgroundTask {
  /** What is done off the UI thread. */
  public interface Work<T> {
    T run(Progress progress) throws IOException, CoreException;
  }

  private final Control owner;
  private @Nullable Job job;
  private @Nullable Object newest;

  public BackgroundTask(Control owner) {
    this.owner = owner;
    owner.addDisposeListener(event -> cancel());
  }

  /** Calls {@code done} or {@code failed} on the UI thread, unless {@link #cancel} comes first. */
  public <T> void start(String name, Work<T> work, Consumer<T> done, Consumer<String> failed) {
    cancel();
    Object ticket = new Object();
    newest = ticket;
    job =
        Job.create(
            name,
            monitor -> {
              Runnable answer = answer(work, new MonitorProgress(monitor, name), done, failed);
              UiThread.later(
                  owner,
                  () -> {
                    if (newest == ticket) {
                      job = null;
                      answer.run();
                    }
                  });
            });
    job.schedule();
  }

  public boolean isRunning() {
    return job != null;
  }

  public void cancel() {
    if (job != null) {
      job.cancel();
    }
    job = null;
    newest = null;
  }

  private static <T> Runnable answer(
      Work<T> work, Progress progress, Consumer<T> done, Consumer<String> failed) {
    try {
      T result = work.run(progress);
      return () -> done.accept(result);
    } catch (CancellationException e) {
      return () -> failed.accept("Cancelled.");
    } catch (IOException | UncheckedIOException | CoreException | IllegalArgumentException e) {
      return () -> failed.accept(Failures.describe(e));
    }
  }
}
