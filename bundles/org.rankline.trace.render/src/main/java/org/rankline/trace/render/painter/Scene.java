package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Counter;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.CounterScale;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Ruler;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;

/**
 * Paints a viewport from back to front: stripes and grid, the bands and subrows, then the arrows.
 *
 * @param analysis that of the query's trace; null only if the look shows nothing of it
 * @param stacks those of the query's trace
 */
public record Scene(
    Query query, Viewport view, Look look, @Nullable Analysis analysis, Stacks stacks) {
  private static final int LOWEST_STRIPED_ROW = 6;

  /** A scene that is drawn only once, and so works out the stacks itself. */
  public Scene(Query query, Viewport view, Look look, @Nullable Analysis analysis) {
    this(query, view, look, analysis, new Stacks(query.contexts()));
  }

  /** Paints it all and returns the arrows; {@code parallel} only if the painter allows that. */
  Arrows paint(Painter painter, Labels labels, boolean parallel, Progress progress) {
    paintBackground(painter);
    List<Band> bands = view.bands(0, view.height());
    List<List<Band>> groups = group(bands);
    FunctionInks inks = new FunctionInks(stacks, look);
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        parallel ? groups.size() : 1,
        () -> {
          SamplePainter samples = new SamplePainter(this, inks, painter, labels, groups.size());
          StatePainter states = new StatePainter(this, painter, labels, samples);
          LoosePainter loose = new LoosePainter(query, view, look, painter);
          BlendPainter blend = new BlendPainter(this, painter, samples, bands.size() + 1);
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
    paintSubrows(painter, labels, inks, parallel, progress);
    progress.checkCancelled();
    Arrows arrows = new Arrows(query, view, look, bands);
    ArrowPainter.paint(arrows.strokes(), view, look, painter);
    MatchPainter.paint(this, bands, painter);
    if (look.insight().path()) {
      PathPainter.paint(Objects.requireNonNull(analysis).path(), view, painter);
    }
    EndingPainter endings = new EndingPainter(query.overview(), view, look.theme(), painter);
    bands.forEach(band -> endings.paint(band, labels));
    return arrows;
  }

  private void paintSubrows(
      Painter painter, Labels labels, FunctionInks inks, boolean parallel, Progress progress) {
    List<Subrow> subrows = view.subrows();
    if (subrows.isEmpty()) {
      return;
    }
    Map<Counter, CounterScale> scales = CounterScale.of(query.overview().counters());
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        parallel ? subrows.size() : 1,
        () -> {
          for (int i = next.getAndIncrement(); i < subrows.size(); i = next.getAndIncrement()) {
            progress.checkCancelled();
            Subrow subrow = subrows.get(i);
            if (subrow.isStack()) {
              new StackPainter(this, inks, painter, labels).paint(subrow);
            } else {
              Counter counter = query.overview().counters().get(subrow.counter()).counter();
              new CounterPainter(this, painter, labels)
                  .paint(subrow, Objects.requireNonNull(scales.get(counter)));
            }
          }
        });
  }

  /** The position of the sample whose colour a pixel of this band has, if it has one's. */
  public OptionalInt sampleAt(Band band, int x, int y) {
    if (query.samples(band.timeline()).count() == 0 || band.isThin()) {
      return OptionalInt.empty();
    }
    Painter nowhere = new Raster(new int[0], 0, 0);
    Labels labels = new Labels();
    int groups = group(view.bands(0, view.height())).size();
    SamplePainter samples =
        new SamplePainter(this, new FunctionInks(stacks, look), nowhere, labels, groups);
    samples.watch(x, y);
    new StatePainter(this, nowhere, labels, samples).paint(band);
    return samples.seen() < 0 ? OptionalInt.empty() : OptionalInt.of((int) samples.seen());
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
