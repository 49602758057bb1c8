package org.rankline.trace.ui;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.RowArrangement;

/** The wait or the chain of waits that a timeline points out, until its selection is cleared. */
public final class Spotlight {
  private final TraceSession session;
  private Place place;
  private String words;
  private Chain chain = Chain.NONE;
  private boolean atMost;

  /** The timelines that were pinned to show them beside a distant victim. */
  private BitSet pinned = new BitSet();

  Spotlight(TraceSession session, Widget owner) {
    this.session = session;
    session.listen(
        owner,
        change -> {
          if (change == TraceSession.Change.TRACE
              || change == TraceSession.Change.SELECTION && session.selected() == null) {
            clear();
          }
        });
  }

  /** Null if there is none. */
  public Place place() {
    return place;
  }

  /** What to write on the place's victim. */
  public String words() {
    return words;
  }

  /** Without steps if there is none. */
  public Chain chain() {
    return chain;
  }

  /** Whether the chain's waits are only upper bounds. */
  public boolean isBound() {
    return atMost;
  }

  /** Zooms to the place, with the rows of both its calls in view, and selects the victim. */
  public void show(Place shown, Details victim) {
    clear();
    place = shown;
    words = describe(shown, victim.facts());
    int one = shown.victim().timeline();
    frame(shown.range(), one, List.of(shown.cause() == null ? one : shown.cause().timeline(), one));
    session.select(victim);
  }

  /**
   * Zooms to a chain that has steps, with as many of its rows in view as fit.
   *
   * @param victim the call to select, or null
   */
  public void show(Chain shown, boolean bound, Details victim) {
    clear();
    session.select(victim);
    chain = shown;
    atMost = bound;
    List<Chain.Step> steps = shown.steps();
    Chain.Step last =
        steps.stream()
            .filter(step -> step.part() == Chain.Part.VICTIM)
            .findFirst()
            .orElse(steps.get(steps.size() - 1));
    frame(
        shown.range(),
        last.timeline(),
        steps.stream().map(Chain.Step::timeline).distinct().toList());
  }

  /**
   * Where the timelines lie too far apart, it scrolls to the victim's and pins the first others.
   */
  private void frame(TimeRange range, int victim, List<Integer> timelines) {
    Overview overview = session.overview();
    for (int timeline : timelines) {
      if (session.view().rows().rowOf(timeline) < 0) {
        session.setArrangement(session.arrangement().showing(timeline, overview));
      }
    }
    Rows rows = session.view().rows();
    List<Integer> loose =
        timelines.stream().filter(timeline -> rows.rowOf(timeline) >= rows.pinned()).toList();
    int top = loose.stream().min(Comparator.comparingInt(rows::rowOf)).orElse(victim);
    int bottom = loose.stream().max(Comparator.comparingInt(rows::rowOf)).orElse(victim);
    Viewport near = session.view().framing(range, top, bottom, session.bounds());
    if (loose.stream().allMatch(near::shows)) {
      session.changeView(old -> near);
      return;
    }
    loose.stream()
        .filter(timeline -> rows.rowOf(timeline) != rows.rowOf(victim))
        .limit(Math.max(1, near.roomForPins()))
        .forEach(pinned::set);
    session.setArrangement(session.arrangement().togglePins(pinned, overview));
    session.changeView(old -> old.fitPins().framing(range, victim, victim, session.bounds()));
  }

  private static String describe(Place shown, Map<String, String> facts) {
    if (facts.containsKey(Details.WAITING_FOR)) {
      return "Waiting for " + facts.get(Details.WAITING_FOR);
    }
    // Such a call only marks the edge of what is meant, so its own wait is beside the point.
    if (shown.cause() == null && shown.range().to() > shown.victim().end()) {
      return "Its last call";
    }
    if (shown.cause() == null && shown.range().from() < shown.victim().start()) {
      return "The worst instance ends here";
    }
    if (facts.containsKey(Details.WAITED)) {
      return "Victim: waited " + facts.get(Details.WAITED);
    }
    return shown.cause() == null ? "Worst instance" : "Victim";
  }

  /** The rows as the user arranged them: without the pins of a distant chain. */
  public RowArrangement lastingArrangement() {
    if (!session.isOpen() || pinned.isEmpty()) {
      return session.arrangement();
    }
    BitSet held = session.arrangement().pinned().setBelow(session.overview().timelines().size());
    held.and(pinned);
    return session.arrangement().togglePins(held, session.overview());
  }

  private void clear() {
    place = null;
    chain = Chain.NONE;
    RowArrangement lasting = lastingArrangement();
    pinned = new BitSet();
    session.setArrangement(lasting);
  }
}
