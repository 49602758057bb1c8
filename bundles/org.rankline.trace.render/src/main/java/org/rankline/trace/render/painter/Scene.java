package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Ruler;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;

/**
 * Paints a viewport from back to front: stripes and grid, the bands, then the arrows.
 *
 * @param analysis that of the query's trace; null only if the look shows nothing of it
 */
public record Scene(Query query, Viewport view, Look look, @Nullable Analysis analysis) {
  private static final int LOWEST_STRIPED_ROW = 6;

  /** Paints it all and returns the arrows; {@code parallel} only if the painter allows that. */
  Arrows paint(Painter painter, Labels labels, boolean parallel, Progress progress) {
    paintBackground(painter);
    List<Band> bands = view.bands(0, view.height());
    List<List<Band>> groups = group(bands);
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        parallel ? groups.size() : 1,
        () -> {
          StatePainter states = new StatePainter(query, view, look, painter, labels);
          LoosePainter loose = new LoosePainter(query, view, look, painter);
          BlendPainter blend = new BlendPainter(query, view, look, painter, bands.size() + 1);
          GapPainter gaps = new GapPainter(query, view, look.theme(), painter);
          WaitPainter waits =
              look.insight().waits()
                  ? new WaitPainter(
                      query,
                      view,
                      look,
                      Objects.requireNonNull(analysis).waits(),
                      painter,
                      groups.size())
                  : null;
          for (int i = next.getAndIncrement(); i < groups.size(); i = next.getAndIncrement()) {
            progress.checkCancelled();
            List<Band> group = groups.get(i);
            Band band = group.get(0);
            if (band.isThin()) {
              blend.paint(group);
              gaps.paintThin(group);
              loose.paintThin(group);
            } else {
              gaps.paintBehind(band, labels);
              loose.paintBehind(band, labels);
              states.paint(band);
              gaps.paintRibbons(band);
              loose.paintMarks(band);
            }
            if (waits != null) {
              waits.paint(group);
            }
          }
        });
    progress.checkCancelled();
    Arrows arrows = new Arrows(query, view, look, bands);
    ArrowPainter.paint(arrows.strokes(), view, look, painter);
    MatchPainter.paint(query, view, look, bands, painter);
    if (look.insight().path()) {
      PathPainter.paint(Objects.requireNonNull(analysis).path(), view, painter);
    }
    EndingPainter endings = new EndingPainter(query.overview(), view, look.theme(), painter);
    bands.forEach(band -> endings.paint(band, labels));
    return arrows;
  }

  /** The arrows that it draws, without drawing anything. */
  public List<Stroke> strokes() {
    return new Arrows(query, view, look, view.bands(0, view.height())).strokes();
  }

  /** Puts thin bands that begin on the same pixel line together. */
  private static List<List<Band>> group(List<Band> bands) {
    List<List<Band>> groups = new ArrayList<>();
    for (int from = 0, to = 1; from < bands.size(); from = to++) {
      double line = Math.floor(bands.get(from).top());
      while (to < bands.size() && bands.get(to).isThin() && bands.get(to).top() < line + 1) {
        to++;
      }
      groups.add(bands.subList(from, to));
    }
    return groups;
  }

  private void paintBackground(Painter painter) {
    Theme theme = look.theme();
    painter.fill(0, 0, view.width(), view.height(), theme.background());
    if (view.rowHeight() >= LOWEST_STRIPED_ROW) {
      int rows = Math.min(view.rows().size(), view.rowAt(view.height()) + 1);
      for (int row = view.rowAt(0) | 1; row < rows; row += 2) {
        int top = (int) Math.round(view.top(row));
        painter.fill(
            0, top, view.width(), (int) Math.round(view.top(row + 1)) - top, theme.stripe());
      }
    }
    Ruler ruler = Ruler.of(view);
    for (long time = ruler.first(); time < view.range().to(); time += ruler.step()) {
      painter.fill(view.column(time), 0, 1, view.height(), theme.grid());
    }
  }
}
