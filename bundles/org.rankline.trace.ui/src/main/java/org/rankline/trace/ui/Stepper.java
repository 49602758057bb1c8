package org.rankline.trace.ui;

import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.Request;
import org.rankline.trace.service.search.SearchPosition;
import org.rankline.trace.service.search.SearchResult;
import org.rankline.trace.service.view.Details;

/** Selects one match of a search after the other, and moves the view to it. */
public final class Stepper {
  private final TraceSession session;
  private final BackgroundRunner runner;
  private SearchResult.Match last;

  /** A stepper that ends with its owner. */
  public Stepper(TraceSession session, Widget owner) {
    this.session = session;
    runner = BackgroundRunner.quick("Searching the trace", owner);
  }

  /**
   * Goes on from the last match while that is selected; otherwise from the selection, or from the
   * edge of the view. Then says what it found.
   */
  public void step(
      Function<SearchPosition, Request<SearchResult>> search,
      boolean forward,
      Consumer<SearchResult> done) {
    if (!session.isOpen()) {
      return;
    }
    runner.ask(
        session,
        search.apply(origin(forward)),
        result -> {
          if (result instanceof SearchResult.Match match) {
            last = match;
            session.reveal(match.details());
          }
          done.accept(result);
        });
  }

  /** Gives up the step that is under way. */
  public void cancel() {
    runner.cancel();
  }

  private SearchPosition origin(boolean forward) {
    Details selected = session.selected();
    if (selected == null) {
      TimeRange range = session.view().range();
      return SearchPosition.before(forward ? range.from() : range.to());
    }
    return last != null && selected == last.details()
        ? last.position()
        : SearchPosition.before(selected.drawable().start());
  }
}
