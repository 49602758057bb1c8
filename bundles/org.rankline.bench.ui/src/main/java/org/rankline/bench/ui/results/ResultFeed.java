package org.rankline.bench.ui.results;

import java.util.function.Consumer;
import org.eclipse.core.runtime.Platform;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.rankline.bench.Result;
import org.rankline.launch.ui.UiThread;

/**
 * Carries one run or file to the Results view, from any thread. The view follows the feed that was
 * opened last and ignores the others.
 */
public final class ResultFeed {
  private final Runnable terminate;
  private IWorkbenchPage page;

  /** {@code terminate} stops the work that feeds the view. */
  public ResultFeed(Runnable terminate) {
    this.terminate = terminate;
  }

  /** Shows the view, empty but for the message. */
  public void open(String message) {
    UiThread.later(
        () -> {
          IWorkbenchWindow window = PlatformUI.getWorkbench().getActiveWorkbenchWindow();
          page =
              (window == null ? PlatformUI.getWorkbench().getWorkbenchWindows()[0] : window)
                  .getActivePage();
          try {
            if (page != null
                && page.showView(ResultsView.ID, null, IWorkbenchPage.VIEW_VISIBLE)
                    instanceof ResultsView view) {
              page.bringToTop(view);
              view.follow(this, message);
            }
          } catch (PartInitException e) {
            Platform.getLog(ResultFeed.class).log(e.getStatus());
          }
        });
  }

  /** Says how a job that has no rows yet is doing. */
  public void announce(String message) {
    toView(view -> view.follow(this, message));
  }

  /** Shows the rows so far, and how the job is doing. */
  public void update(Result result, String state) {
    toView(view -> view.show(result, state, true));
  }

  /** Shows the whole result, and where it is kept. */
  public void finish(Result result, String place) {
    toView(view -> view.show(result, place, false));
  }

  /** Shows why there is no result. */
  public void fail(String message) {
    toView(view -> view.fail(message));
  }

  void terminate() {
    terminate.run();
  }

  private void toView(Consumer<ResultsView> action) {
    UiThread.later(
        () -> {
          if (page != null
              && page.findView(ResultsView.ID) instanceof ResultsView view
              && view.accepts(this)) {
            action.accept(view);
          }
        });
  }
}
