package org.rankline.trace.ui;

import java.util.BitSet;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.RowArrangement;

/** The victim and cause that a timeline points out, until its selection is cleared. */
public final class Spotlight {
  private final TraceSession session;
  private Place place;
  private String waited;

  /** The timeline that was pinned to show it beside a distant victim; or -1. */
  private int pinned = -1;

  Spotlight(TraceSession session, Widget owner) {
    this.session = session;
    session.listen(
        owner,
        change -> {
          if (change == TraceSession.Change.TRACE
              || change == TraceSession.Change.SELECTION && session.selected() == null) {
            place = null;
            unpin();
          }
        });
  }

  /** Null if there is none. */
  public Place place() {
    return place;
  }

  /** How long the victim waited and for whom, in words; null if it did not. */
  public String waited() {
    return waited;
  }

  /** Zooms to the place, with the rows of both its calls in view, and selects the victim. */
  public void show(Place shown, Details victim) {
    unpin();
    place = shown;
    waited = victim.facts().get(Details.WAITED);
    int one = shown.victim().timeline();
    int other = shown.cause() == null ? one : shown.cause().timeline();
    Overview overview = session.overview();
    session.setArrangement(session.arrangement().showing(one, overview).showing(other, overview));
    Viewport view = session.view().framing(shown.range(), one, other, session.bounds());
    if (one != other
        && !(view.shows(one) && view.shows(other))
        && view.rows().rowOf(other) >= view.rows().pinned()) {
      pinned = other;
      session.setArrangement(withPinToggled());
    }
    session.changeView(old -> old.framing(shown.range(), one, other, session.bounds()));
    session.select(victim);
  }

  /** The rows as the user arranged them: without the pin of a distant cause. */
  public RowArrangement lastingArrangement() {
    boolean held =
        session.isOpen()
            && session.arrangement().pinned().runs().stream()
                .anyMatch(run -> run.first() <= pinned && pinned <= run.last());
    return held ? withPinToggled() : session.arrangement();
  }

  private void unpin() {
    RowArrangement lasting = lastingArrangement();
    pinned = -1;
    session.setArrangement(lasting);
  }

  private RowArrangement withPinToggled() {
    BitSet one = new BitSet();
    one.set(pinned);
    return session.arrangement().togglePins(one, session.overview());
  }
}
