package org.rankline.trace.ui.analysis;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.ui.IWorkbenchPage;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.Remarks;
import org.rankline.trace.analysis.run.Span;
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
import org.rankline.trace.ui.source.SourceOpener;

/**
 * What a page is about.
 *
 * @param selected the selected range, or null for the run
 */
record Subject(IWorkbenchPage page, Analyst analyst, AnalysedTrace analysed, TimeRange selected) {
  TraceSession session() {
    return analyst.session();
  }

  /** The report of the run, whatever is selected. */
  AnalysisReport analysis() {
    return analysed.report();
  }

  /** The range to ask for. */
  TimeRange range() {
    return selected == null ? TimeRange.ALL : selected;
  }

  /** The report of the range. */
  AnalysisReport report(Progress progress) throws IOException {
    return analysed.report(range(), progress);
  }

  /** Gives the taker that report: at once if it is the run's. */
  void withReport(BackgroundRunner runner, Consumer<AnalysisReport> taker) {
    if (selected == null) {
      runner.cancel();
      taker.accept(analysis());
    } else {
      runner.ask(session(), (trace, progress) -> report(progress), taker);
    }
  }

  /** The span that an answer covers, in words. */
  String describe(Span span) {
    String whole =
        analysed.overview().stopped().isEmpty() ? "The whole run of " : "The run's first ";
    long paused = span.paused();
    return (selected == null ? whole : "The selected ")
        + Times.duration(span.range().length())
        + (paused == 0 ? "" : ", less " + Times.duration(paused) + " paused");
  }

  /** What to add to a heading over waits. */
  String withoutHang() {
    return Remarks.onHang(analysis()).map(remark -> "; " + remark).orElse("");
  }

  /** What opens the source of a place; nothing for null. */
  Runnable opening(CodePlace code) {
    return code == null ? () -> {} : () -> SourceOpener.open(page, code);
  }

  /** Shows a chain in the timeline, or the place if the chain has no steps. */
  void goTo(BackgroundRunner runner, Chain chain, boolean atMost, Place place) {
    if (chain.steps().isEmpty()) {
      goTo(runner, (trace, progress) -> Optional.ofNullable(place));
      return;
    }
    LookSettings look = session().lookSettings();
    runner.ask(
        session(),
        (trace, progress) ->
            place == null || place.victim() == null
                ? null
                : trace.ask(new DetailsOf(place.victim(), look), progress),
        victim -> analyst.spotlight().show(chain, atMost, victim));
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
