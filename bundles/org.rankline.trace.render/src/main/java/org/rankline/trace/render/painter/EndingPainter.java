package org.rankline.trace.render.painter;

import java.util.Optional;
import org.rankline.trace.Ending;
import org.rankline.trace.analysis.hangs.Deaths;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;

/**
 * Marks where a rank ended without finishing: a bar, and words that say how. One that died of
 * itself has a red tag; one that was ended from outside, as all are when a job is killed, is grey.
 */
record EndingPainter(Overview overview, Viewport view, Theme theme, Painter painter) {
  private static final int BAR = 3;
  private static final int TAG = 16;

  /** The font is not known here; few are wider than this on average. */
  private static final int LETTER = 8;

  /** Paints over all else, so that a death shows even among thousands of blended rows. */
  void paint(Band band, Labels labels) {
    Ending ending = overview.ending(overview.timelines().get(band.timeline()).process());
    Optional<String> words = words(ending);
    if (words.isEmpty() || ending.time().isEmpty()) {
      return;
    }
    long time = ending.time().getAsLong();
    if (!view.range().meets(time, time)) {
      return;
    }
    boolean own = Deaths.isOwn(ending);
    int color = own ? theme.alarm() : theme.faint();
    int x = view.column(time);
    int height = band.last() - band.first();
    int grown = own && band.isThin() ? BAR : 0;
    painter.fill(x - 1 - grown, band.first() - grown, BAR + 2 * grown, height + 2 * grown, color);
    if (height < Labels.HEIGHT) {
      return;
    }
    // A filled tag in every row of a killed job would pass for a state, and shorten the hang.
    String text = own || ending.kind() != Ending.Kind.SIGNALLED ? words.get() : "killed";
    int width = text.length() * LETTER + (own ? 12 : 2);
    int left = x + width <= view.width() ? x : x - width;
    int tall = Math.min(TAG, height);
    int top = band.last() - tall;
    if (own) {
      painter.fill(left, top, width, tall, color);
    }
    labels.add(
        text, left, left + width, top, top + tall, own ? Colors.textOn(color) : theme.text());
  }

  private static Optional<String> words(Ending ending) {
    return switch (ending.kind()) {
      case SIGNALLED -> Optional.of(Deaths.signal(ending.code()));
      case ABORTED -> Optional.of("MPI_Abort, code " + ending.code());
      case EXITED -> Optional.of("exited without MPI_Finalize");
      case CUT_SHORT -> Optional.of("cut short");
      case UNKNOWN, FINISHED, RUNNING, NOT_RECORDED -> Optional.empty();
    };
  }
}
