package org.rankline.trace.ui.analysis;

import java.util.Optional;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.AnalysedTrace;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.TraceSession;

/**
 * What a page is about.
 *
 * @param selected the selected range, or null for the run
 */
record Subject(Analyst analyst, AnalysedTrace analysed, TimeRange selected) {
  TraceSession session() {
    return analyst.session();
  }

  AnalysisReport analysis() {
    return analysed.report();
  }

  /** The range to ask for. */
  TimeRange range() {
    return selected == null ? TimeRange.ALL : selected;
  }

  /** The span that an answer covers, in words. */
  String describe(TimeRange span) {
    String whole =
        analysed.overview().stopped().isEmpty() ? "The whole run of " : "The run's first ";
    return (selected == null ? whole : "The selected ") + Times.duration(span.length());
  }

  /** Finds a place off the UI thread, and shows it in the timeline. */
  void goTo(BackgroundRunner runner, BackgroundRunner.Question<Optional<Place>> finder) {
    record Found(Place place, Details victim) {}
    LookSettings look = session().lookSettings();
    runner.ask(
        session(),
        (trace, progress) -> {
          Place place = finder.ask(trace, progress).orElse(null);
          return place == null || place.victim() == null
              ? null
              : new Found(place, trace.ask(new DetailsOf(place.victim(), look), progress));
        },
        found -> {
          if (found != null) {
            analyst.spotlight().show(found.place, found.victim);
          }
        });
  }
}
