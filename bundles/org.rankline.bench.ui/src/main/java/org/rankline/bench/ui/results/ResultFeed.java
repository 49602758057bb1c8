package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.ui.IWorkbenchPage;
import org.rankline.bench.Result;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.ui.results.Runs.State;
import org.rankline.launch.ui.widgets.UiThread;

/**
 * Carries one run to the Results view, from any thread. The view follows the feed that was opened
 * last; the others reach its history when they are saved.
 */
public final class ResultFeed {
  private final Runnable terminate;
  private IWorkbenchPage page;
  private volatile State newest;

  /** {@code terminate} stops the work that feeds the view. */
  public ResultFeed(Runnable terminate) {
    this.terminate = terminate;
  }

  /** Shows the view, empty but for the message. */
  public void open(String message) {
    UiThread.later(
        () ->
            ResultsView.reveal()
                .ifPresent(
                    view -> {
                      page = view.getSite().getPage();
                      view.follow(this, message);
                    }));
  }

  /** Says how a job that has no rows yet is doing. */
  public void announce(String message) {
    show(State.saying(message, ""), true);
  }

  /** Shows the rows so far, and how the job is doing. */
  public void update(Result result, String state) {
    show(new State(Optional.of(SeriesFile.of(result)), state, ""), true);
  }

  /** Shows a result that has no file, and why. */
  public void finish(Result result, String place) {
    show(new State(Optional.of(SeriesFile.of(result)), place, ""), false);
  }

  /** Shows the whole result, and adds its file to the history even if the view is closed. */
  public void finish(Result result, Path saved) {
    SeriesFile content = SeriesFile.of(result);
    Path file = saved.toAbsolutePath().normalize();
    History.add(file, content);
    toView(view -> view.saved(this, file, content));
  }

  /** Shows why there is no result. */
  public void fail(String message) {
    show(State.saying("", message), false);
  }

  void terminate() {
    terminate.run();
  }

  /** Rows can come faster than they are drawn, so only the newest state is. */
  private void show(State state, boolean running) {
    newest = state;
    toView(
        view -> {
          if (newest == state) {
            view.show(this, state, running);
          }
        });
  }

  private void toView(Consumer<ResultsView> action) {
    UiThread.later(
        () -> {
          if (page != null && page.findView(ResultsView.ID) instanceof ResultsView view) {
            action.accept(view);
          }
        });
  }
}
