package org.rankline.trace.ui.messages;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.render.rows.ArrowFilter;
import org.rankline.trace.render.rows.NumberList;
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.TraceSession;

/** Makes the timeline show some arrows. */
final class Selector {
  private static final int CHECK_EVERY = 1 << 12;

  private final Inquiry inquiry;

  Selector(Widget owner) {
    inquiry = new Inquiry("Finding a message", owner);
  }

  /**
   * Draws only these arrows, and scrolls to the first of their receivers and senders. If the window
   * has none of them, it moves to the first that was sent in the range.
   */
  void select(TraceSession session, ArrowFilter arrows, TimeRange range) {
    session.setArrangement(session.arrangement().withArrows(arrows));
    reveal(session, arrows.receivers());
    reveal(session, arrows.ranks());
    inquiry.forget();
    TimeRange window = session.view().range();
    if (arrows.isOn()) {
      inquiry.ask(
          session,
          (query, progress) ->
              firstSend(query, arrows, window, progress).isPresent()
                  ? OptionalLong.empty()
                  : firstSend(query, arrows, range, progress),
          time -> time.ifPresent(sent -> center(session, window, sent)));
    }
  }

  private static void center(TraceSession session, TimeRange window, long time) {
    // A window that the user has moved meanwhile stays where it is.
    if (session.view().range().equals(window)) {
      session.changeView(
          view -> view.show(time - window.length() / 2, window.length(), session.bounds()));
    }
  }

  /** Of the lowest sender that has such an arrow. */
  private static OptionalLong firstSend(
      Query query, ArrowFilter arrows, TimeRange range, Progress progress) {
    List<Timeline> all = query.overview().timelines();
    BitSet senders = new BitSet();
    senders.set(0, all.size());
    for (int sender : arrows.narrow(senders, query).stream().toArray()) {
      int seen = 0;
      for (Cursor arrow = query.cursor(sender, DrawableKind.ARROWS, range); arrow.next(); ) {
        if (seen++ % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        if (arrows.passes(sender, arrow, all)) {
          return OptionalLong.of(arrow.sent());
        }
      }
    }
    return OptionalLong.empty();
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
