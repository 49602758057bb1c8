package org.rankline.trace.ui;

import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.index.query.DrawableFinder;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Details;
import org.rankline.trace.render.Look;

/** Selects one match of a finder after the other, and moves the view to it. */
public final class Stepper {
  private final TraceSession session;
  private final Inquiry inquiry;
  private DrawableFinder.Place place;
  private Details shown;

  private record Match(DrawableFinder.Place place, Details details) {}

  /** A stepper that ends with its owner. */
  public Stepper(TraceSession session, Widget owner) {
    this.session = session;
    inquiry = new Inquiry("Searching the trace", owner);
  }

  /**
   * Goes on from the last match while that is selected; otherwise from the selection, or from the
   * edge of the view. Then says whether there was a match.
   */
  public void step(
      Function<Query, DrawableFinder> finder, boolean forward, Consumer<Boolean> done) {
    if (!session.isOpen()) {
      return;
    }
    DrawableFinder.Place from = origin(forward);
    Look look = session.look();
    inquiry.ask(
        session,
        (query, progress) ->
            finder
                .apply(query)
                .step(from, forward, progress)
                .map(
                    found ->
                        new Match(
                            found, Details.of(found.drawable(query), query.overview(), look))),
        match -> {
          match.ifPresent(this::show);
          done.accept(match.isPresent());
        });
  }

  /** Gives up the step that is under way. */
  public void cancel() {
    inquiry.forget();
  }

  private DrawableFinder.Place origin(boolean forward) {
    Details selected = session.selected();
    if (selected == null) {
      TimeRange range = session.view().range();
      return DrawableFinder.Place.before(forward ? range.from() : range.to());
    }
    return selected == shown ? place : DrawableFinder.Place.before(selected.drawable().start());
  }

  private void show(Match match) {
    place = match.place;
    shown = match.details;
    session.reveal(shown);
  }
}
