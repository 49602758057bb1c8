package org.rankline.trace.render.painter;

import java.util.List;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Gap;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;

/** Greys out the times in which a rank was not recorded, so that they do not pass for work. */
final class GapPainter {
  private static final int RIBBON = 3;
  private static final int LEAST_EDGED = 6;
  private static final int STRIPE = 6;

  private final Query query;
  private final Viewport view;
  private final Theme theme;
  private final Painter painter;
  private List<Gap> gaps = List.of();

  GapPainter(Query query, Viewport view, Theme theme, Painter painter) {
    this.query = query;
    this.view = view;
    this.theme = theme;
    this.painter = painter;
  }

  static int color(Theme theme) {
    return Colors.mix(theme.background(), theme.faint(), 72);
  }

  /** Paints what lies behind the band's states, and names the gaps that have room. */
  void paintBehind(Band band, Labels labels) {
    fill(band);
    for (Gap gap : gaps) {
      String name = gap.stopped() ? "recording stopped" : "paused";
      int left = Math.max(0, view.column(gap.from()));
      labels.add(name, left, right(gap), band.first(), band.last(), theme.text());
    }
  }

  /** Of thin bands that share their pixel lines, the middle one stands for all. */
  void paintThin(List<Band> bands) {
    fill(Band.covering(bands));
  }

  private void fill(Band band) {
    int top = band.first();
    int bottom = band.last();
    if (query.overview().details().hasGaps()) {
      gaps = query.gaps(query.overview().timelines().get(band.timeline()).process(), view.range());
    }
    int stripe = Colors.mix(theme.background(), theme.faint(), 24);
    for (Gap gap : gaps) {
      int left = view.column(gap.from());
      int width = right(gap) - left;
      painter.fill(left, top, width, bottom - top, color(theme));
      if (width >= LEAST_EDGED && !band.isThin()) {
        // Stripes tell it from a grey state, and upright ones from the hatch of a wait.
        for (int x = Math.max(0, left) + STRIPE;
            x < Math.min(view.width(), left + width);
            x += 2 * STRIPE) {
          painter.fill(x, top, Math.min(STRIPE, left + width - x), bottom - top, stripe);
        }
        painter.fill(left, top, 1, bottom - top, theme.faint());
        painter.fill(left + width - 1, top, 1, bottom - top, theme.faint());
      }
    }
  }

  /**
   * A dashed line along the top keeps a gap in sight where a region that outlasts it covers it. The
   * band is the one that was last given to {@link #paintBehind}.
   */
  void paintRibbons(Band band) {
    if (band.last() - band.first() <= 4 * RIBBON) {
      return;
    }
    for (Gap gap : gaps) {
      int left = view.column(gap.from());
      painter.fill(left, band.first(), right(gap) - left, RIBBON, theme.faint());
      painter.hatch(left, band.first(), right(gap) - left, RIBBON, theme.background());
    }
  }

  private int right(Gap gap) {
    return view.column(Math.max(gap.from(), Math.min(gap.to(), query.overview().extent().to())));
  }
}
