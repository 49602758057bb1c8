package org.rankline.trace.ui.messages;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;
import org.rankline.trace.service.SearchRequest.FindMessage;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.TraceSession;

/** Makes the timeline show some arrows. */
final class Selector {

  private final BackgroundRunner runner;

  Selector(Widget owner) {
    runner = BackgroundRunner.quick("Finding a message", owner);
  }

  /**
   * Draws only these arrows, and scrolls to the first of their receivers and senders. If the window
   * has none of them, it moves to the first that was sent in the range.
   */
  void select(TraceSession session, ArrowFilter arrows, TimeRange range) {
    session.setArrangement(session.arrangement().withArrows(arrows));
    reveal(session, arrows.receivers());
    reveal(session, arrows.ranks());
    runner.cancel();
    TimeRange window = session.view().range();
    if (arrows.isOn()) {
      runner.ask(
          session,
          (trace, progress) ->
              trace.ask(new FindMessage(arrows, window), progress).isPresent()
                  ? Optional.<Drawable.Arrow>empty()
                  : trace.ask(new FindMessage(arrows, range), progress),
          found -> found.ifPresent(arrow -> center(session, window, arrow.sent())));
    }
  }

  private static void center(TraceSession session, TimeRange window, long time) {
    // A window that the user has moved meanwhile stays where it is.
    if (session.view().range().equals(window)) {
      session.changeView(
          view -> view.show(time - window.length() / 2, window.length(), session.bounds()));
    }
  }

  private static void reveal(TraceSession session, NumberList ranks) {
    if (ranks.isEmpty()) {
      return;
    }
    NumberList.Run run = ranks.runs().get(0);
    List<Timeline> all = session.overview().timelines();
    IntStream.range(0, all.size())
        .filter(i -> all.get(i).process() >= run.first() && all.get(i).process() <= run.last())
        .findFirst()
        .ifPresent(session::revealTimeline);
  }
}
