package org.rankline.trace.render.painter;

import java.util.List;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/**
 * Hatches the waiting part of calls and polling loops. Waits too narrow to see share a cell, which
 * is hatched as high as their part of its time. That part comes from a sample, so a frame reads a
 * bounded number.
 */
final class WaitPainter {
  private static final int CELLS_PER_FRAME = 1 << 15;
  private static final int SAMPLE = 8;
  private static final double GOLDEN_RATIO = 0.6180339887;

  private final Query query;
  private final Viewport view;
  private final Look look;
  private final Painter painter;
  private final Waits waits;
  private final int mostCells;

  WaitPainter(Query query, Viewport view, Look look, Waits waits, Painter painter, int bands) {
    this.query = query;
    this.view = view;
    this.look = look;
    this.painter = painter;
    this.waits = waits;
    mostCells = Math.min(view.width(), CELLS_PER_FRAME / Math.max(1, bands) + 1);
  }

  /** Hatches a band; of thin ones that share their pixel lines, the middle one stands for all. */
  void paint(List<Band> bands) {
    boolean thin = bands.get(0).isThin();
    paint(thin ? Band.covering(bands) : bands.get(0), thin);
  }

  private void paint(Band band, boolean thin) {
    int top = band.first();
    int bottom = band.last();
    TimeRange range = view.range();
    int timeline = band.timeline();
    long at = waits.firstEndingAfter(timeline, range.from());
    long end = Math.min(waits.end(timeline), waits.firstEndingAfter(timeline, range.to()) + 1);
    long cell = range.length() / (end - at <= mostCells ? view.width() : mostCells) + 1;
    while (at < end && waits.enter(at) < range.to()) {
      if (waits.until(at) - waits.enter(at) >= cell - 1) {
        Wait wait = waits.get(timeline, at++);
        int left = view.column(wait.enter());
        int roof = thin ? top : roof(band, wait);
        if (!look.isHidden(wait.category())) {
          // A polling loop with work in it is hatched as high as its share of waiting.
          double share = (double) wait.length() / Math.max(1, wait.until() - wait.enter());
          int height = (int) Math.round(share * (bottom - roof));
          painter.shade(left, bottom - height, view.column(wait.until()) - left, height);
        }
      } else {
        long from = range.from() + (waits.until(at) - 1 - range.from()) / cell * cell;
        long next = waits.firstEndingAfter(timeline, from + cell);
        double share = Math.min(1, waited(timeline, at, next) / cell);
        // Rounded unevenly, so that lines one pixel high are hatched as often as they wait.
        int height =
            (int) (share * (bottom - top) + Math.abs(from / cell % 4096 + top) * GOLDEN_RATIO % 1);
        int left = view.column(from);
        painter.shade(left, bottom - height, view.column(from + cell) - left, height);
        at = next;
      }
    }
  }

  /** About how long these waits take, but for those in hidden calls. */
  private double waited(int timeline, long from, long to) {
    long count = to - from;
    long taken = Math.min(SAMPLE, count);
    double sum = 0;
    for (int i = 0; i < taken; i++) {
      // Uneven steps, which cannot fall in with the period of a loop.
      long offset = count == taken ? i : (long) ((i + from % SAMPLE) * GOLDEN_RATIO % 1 * count);
      Wait wait = waits.get(timeline, from + offset);
      sum += look.isHidden(wait.category()) ? 0 : wait.length();
    }
    return sum * count / taken;
  }

  /** Where the box of the call that waited begins. */
  private int roof(Band band, Wait wait) {
    int depths = query.depths(band.timeline());
    if (depths > 1) {
      TimeRange start = new TimeRange(wait.enter(), wait.enter() + 1);
      for (Cursor call = query.cursor(band.timeline(), DrawableKind.STATES, start); call.next(); ) {
        if (call.start() == wait.enter() && call.category() == wait.category()) {
          return band.roof(call.depth(), depths);
        }
      }
    }
    return band.first();
  }
}
