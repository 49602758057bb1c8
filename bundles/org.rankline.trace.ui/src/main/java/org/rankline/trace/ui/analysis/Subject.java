package org.rankline.trace.ui.analysis;

import java.util.function.Function;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.Place;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Details;
import org.rankline.trace.render.Look;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.TraceSession;

/**
 * What a page is about.
 *
 * @param selected the selected range, or null for the run
 */
record Subject(Analyst analyst, Analysis analysis, TimeRange selected) {
  TraceSession session() {
    return analyst.session();
  }

  TimeRange range() {
    return selected == null ? analysis.run() : selected;
  }

  /** The range in words. */
  String describeRange() {
    return (selected == null ? "The whole run of " : "The selected ")
        + Times.duration(range().length());
  }

  /** Finds a place off the UI thread, and shows it in the timeline. */
  void goTo(Inquiry inquiry, Function<Query, Place> finder) {
    record Found(Place place, Details victim) {}

    Look look = session().look();
    inquiry.ask(
        session(),
        (query, progress) -> {
          Place place = finder.apply(query);
          return place.victim() == null
              ? null
              : new Found(place, Details.of(place.victim(), query, look));
        },
        found -> {
          if (found != null) {
            analyst.spotlight().show(found.place, found.victim);
          }
        });
  }
}
