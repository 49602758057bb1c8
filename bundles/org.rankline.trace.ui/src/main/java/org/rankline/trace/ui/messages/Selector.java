package org.rankline.trace.ui.messages;

import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.Timeline;
import org.rankline.trace.render.rows.ArrowFilter;
import org.rankline.trace.render.rows.NumberList;
import org.rankline.trace.ui.TraceSession;

/** Makes the timeline show some arrows. */
final class Selector {
  private Selector() {}

  /** Draws only these arrows, and scrolls to the first of their receivers and senders. */
  static void select(TraceSession session, ArrowFilter arrows) {
    session.setArrangement(session.arrangement().withArrows(arrows));
    reveal(session, arrows.receivers());
    reveal(session, arrows.ranks());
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
        .ifPresent(
            timeline -> {
              session.setArrangement(session.arrangement().showing(timeline, session.overview()));
              session.changeView(view -> view.revealRow(view.rows().rowOf(timeline)));
            });
  }
}
