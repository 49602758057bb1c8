package org.rankline.trace.ui.timeline;

import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Region;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.ChainMarks;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.GcSurface;
import org.rankline.trace.ui.Spotlight;
import org.rankline.trace.ui.SwtColors;

/**
 * Draws what is selected over a viewport, whose corner is below the ruler and right of the gutter.
 */
record Overlay(GC gc, Viewport view, Theme theme, int gutter) {
  private static final int TINT = 45;
  private static final int VEIL = 140;
  private static final int TOP = Margins.RULER_HEIGHT;

  /** Tints a stretch of time and writes its length; nothing for null. */
  void drawRange(TimeRange range) {
    if (range == null || !view.range().meets(range.from(), range.to())) {
      return;
    }
    GcSurface surface = new GcSurface(gc);
    int left = gutter + view.column(range.from());
    int right = gutter + view.column(range.to());
    tint(left, TOP, right - left, view.height());
    surface.fill(left, TOP, 1, view.height(), theme.accent());
    surface.fill(right, TOP, 1, view.height(), theme.accent());
    String length = Times.duration(range.length());
    int width = surface.width(length) + 12;
    int x = Math.max(gutter, Math.min((left + right - width) / 2, gutter + view.width() - width));
    surface.fill(x, TOP, width, 20, theme.accent());
    surface.text(length, x + 6, TOP + 10, theme.background());
  }

  /** Tints the names of the rows that hold these timelines. */
  void drawRows(BitSet timelines) {
    int done = 0;
    for (int row = Math.max(0, view.rowAt(0));
        !timelines.isEmpty() && row < view.rows().size() && done < view.height();
        row = view.rowAfter(row)) {
      int bottom = (int) Math.ceil(view.top(row + 1));
      if (bottom > done
          && Arrays.stream(view.rows().get(row).timelines()).anyMatch(timelines::get)) {
        int top = Math.max(done, (int) view.top(row));
        tint(0, TOP + top, gutter, bottom - top);
        new GcSurface(gc).fill(0, TOP + top, 3, bottom - top, theme.accent());
        done = bottom;
      }
    }
  }

  /** Marks the row before which dragged rows would land; nothing for -1. */
  void drawDrop(int row) {
    if (row >= 0) {
      int y = TOP + (int) Math.min(view.height() - 2, Math.max(1, view.top(row)));
      new GcSurface(gc).fill(0, y - 1, gutter + view.width(), 3, theme.accent());
    }
  }

  private void tint(int x, int y, int width, int height) {
    gc.setAlpha(TINT);
    new GcSurface(gc).fill(x, y, width, height, theme.accent());
    gc.setAlpha(255);
  }

  /** Draws a line around the drawable, or along it; nothing for null. */
  void outline(Details details) {
    if (details != null) {
      outline(details.drawable(), theme.text());
    }
  }

  /** Outlines the spotlight's calls and says which is which; nothing if it has none. */
  void pointOut(Spotlight spotlight, Overview overview) {
    Place place = spotlight.place();
    if (place == null) {
      return;
    }
    Drawable victim = place.victim();
    if (victim instanceof Drawable.Loose half && half.kind() == Oddity.UNFINISHED_STATE) {
      long end =
          Math.max(
              half.start(), Math.min(place.range().to(), overview.lastsUntil(half.timeline())));
      victim = new Drawable.State(half.timeline(), half.category(), half.start(), end, 0, 0, "");
    }
    Drawable cause = place.cause();
    outline(victim, theme.alarm());
    if (cause == null) {
      tag(victim, spotlight.words(), theme.alarm());
      return;
    }
    // The call that was waited for may only relay a delay, so it is not called the cause.
    outline(cause, theme.faint());
    Band from = view.band(cause.timeline());
    Band to = view.band(victim.timeline());
    if (from != null && to != null && view.range().meets(cause.start(), cause.start())) {
      int x = gutter + view.column(cause.start());
      gc.setLineStyle(SWT.LINE_DASH);
      gc.drawLine(
          x,
          TOP + (int) Math.max(0, Math.min(view.height(), from.middle())),
          x,
          TOP + (int) Math.max(0, Math.min(view.height(), to.middle())));
      gc.setLineStyle(SWT.LINE_SOLID);
    }
    tag(victim, spotlight.words(), theme.alarm());
    tag(cause, "Arrives late", theme.faint());
  }

  /** Pales all but the spotlight's chain, and marks that; nothing if it has none. */
  void drawChain(Spotlight spotlight, Overview overview) {
    if (spotlight.chain().steps().isEmpty()) {
      return;
    }
    ChainMarks marks =
        new ChainMarks(spotlight.chain(), spotlight.isBound(), overview, view, gutter);
    Region rest = new Region(gc.getDevice());
    rest.add(gutter, TOP, view.width(), view.height());
    marks.boxes().forEach(box -> rest.subtract(box.x(), box.y(), box.width(), box.height()));
    gc.setClipping(rest);
    gc.setAlpha(VEIL);
    new GcSurface(gc).fill(gutter, TOP, view.width(), view.height(), theme.background());
    gc.setAlpha(255);
    gc.setClipping((Region) null);
    rest.dispose();
    marks.draw(new GcSurface(gc), theme);
  }

  /** Writes in the drawable's row, inside it if there is room and otherwise before it. */
  private void tag(Drawable drawable, String text, int color) {
    Band band = view.band(drawable.timeline());
    if (band == null
        || band.bottom() <= band.top()
        || !view.range().meets(drawable.start(), drawable.end())) {
      return;
    }
    GcSurface surface = new GcSurface(gc);
    int width = surface.width(text) + 12;
    int left = view.column(drawable.start());
    int right = view.column(drawable.end());
    int x = gutter + (right - left > width + 8 ? right - width - 6 : Math.max(2, left - width - 4));
    int middle = TOP + (int) band.middle();
    surface.fill(x - 1, middle - 10, width + 2, 20, theme.background());
    surface.fill(x, middle - 9, width, 18, color);
    surface.text(text, x + 6, middle, theme.background());
  }

  private void outline(Drawable drawable, int color) {
    Band band = view.band(drawable.timeline());
    if (band == null) {
      return;
    }
    gc.setAntialias(SWT.ON);
    // A rim in the background's colour keeps the line visible on a state of any colour.
    for (int width : new int[] {4, 2}) {
      gc.setLineWidth(width);
      gc.setForeground(SwtColors.of(width == 2 ? color : theme.background()));
      trace(drawable, band);
    }
    gc.setLineWidth(0);
  }

  private void trace(Drawable drawable, Band band) {
    if (drawable instanceof Drawable.Arrow arrow) {
      Band target = view.band(arrow.target());
      if (target != null) {
        traceArrow(view.x(arrow.sent()), band.middle(), view.x(arrow.received()), target.middle());
      }
    } else if (drawable instanceof Drawable.Span span && span.level() != Drawable.Span.IN_ROW) {
      traceInStack(span);
    } else if (band.bottom() > band.top() && view.range().meets(drawable.start(), drawable.end())) {
      int left = view.column(drawable.start());
      int width = view.column(drawable.end()) - left;
      int grow = width < 3 ? 2 : 0;
      gc.drawRectangle(
          gutter + left - grow, TOP + band.first(), width + 2 * grow, band.last() - band.first());
    }
  }

  private void traceInStack(Drawable.Span span) {
    for (Subrow stack : view.subrows()) {
      if (stack.isStack()
          && stack.timeline() == span.timeline()
          && span.level() >= 0
          && view.range().meets(span.start(), span.end())) {
        int left = view.column(span.start());
        gc.drawRectangle(
            gutter + left,
            TOP + stack.top() + span.level() * Subrow.LEVEL,
            Math.max(2, view.column(span.end()) - left),
            Subrow.LEVEL - 1);
      }
    }
  }

  /** Cuts the line to the view first: zoomed in, its ends are beyond what a window system takes. */
  private void traceArrow(double x0, double y0, double x1, double y1) {
    double from = Math.max(-4, Math.min(view.width() + 4, x0));
    double to = Math.max(-4, Math.min(view.width() + 4, x1));
    double slope = x0 == x1 ? 0 : (y1 - y0) / (x1 - x0);
    int endX = gutter + (int) to;
    int endY = TOP + (int) (y1 + (to - x1) * slope);
    gc.drawLine(gutter + (int) from, TOP + (int) (y0 + (from - x0) * slope), endX, endY);
    if (to == x1) {
      gc.drawOval(endX - 3, endY - 3, 6, 6);
    }
  }
}
