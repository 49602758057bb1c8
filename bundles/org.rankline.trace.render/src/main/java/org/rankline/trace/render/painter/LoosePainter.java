package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/**
 * Paints halves that lack their other half. A state that never ended is a pale hatched box behind
 * the finished ones, up to the next of its kind or the end of its rank; so however many there are,
 * they hide nothing. Each half also gets a mark at the foot of its band.
 */
public final class LoosePainter {
  private static final int MARK_SPACING = 8;
  private static final int RIBBON = 3;

  /** How many halves are looked at for each mark. */
  private static final int LOOK_BACK = 8;

  private final Query query;
  private final Viewport view;
  private final Look look;
  private final Painter painter;
  private final List<Drawable.Loose> halves = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();

  /** The columns over which a state that never ended is drawn. */
  private record Span(Drawable.Loose half, int left, int right) {}

  LoosePainter(Query query, Viewport view, Look look, Painter painter) {
    this.query = query;
    this.view = view;
    this.look = look;
    this.painter = painter;
  }

  /** The shown halves of a timeline that stand for all in the viewport and just before it. */
  public static void sample(
      Query query, Viewport view, Look look, int timeline, List<Drawable.Loose> into) {
    Cursor cursor = query.cursor(timeline, DrawableKind.LOOSE, view.range());
    long all = cursor.startsBefore(view.range().to());
    long done = 0;
    for (int x = 0; done < all; x += MARK_SPACING) {
      long next = x >= view.width() ? all : cursor.startsBefore(view.time(x));
      for (long at = Math.max(done, next - LOOK_BACK); at < next; at++) {
        cursor.moveTo(at);
        if (!look.isHidden(cursor.category())) {
          into.add((Drawable.Loose) cursor.drawable());
        }
      }
      done = next;
    }
  }

  /** Paints what lies behind the band's states. */
  void paintBehind(Band band, Labels labels) {
    findSpans(band.timeline());
    int height = band.last() - band.first();
    for (Span span : spans) {
      int color = look.color(span.half.category());
      int pale = Colors.mix(look.theme().background(), color, 60);
      int width = span.right - span.left;
      painter.fill(span.left, band.first(), width, height, pale);
      painter.hatch(
          span.left, band.first(), width, height, Colors.mix(pale, Colors.edge(color), 150));
      String name = look.name(span.half.category()) + " (never ended)";
      int free = firstState(band, span.half.start(), span.right);
      labels.add(
          name, Math.max(0, span.left), free, band.first(), band.last(), look.theme().text());
    }
  }

  /**
   * Paints the MPI call that thin bands are stuck in, which no blend holds. Of those that share
   * their pixel lines, the middle one stands for all.
   */
  void paintThin(List<Band> bands) {
    if (query.overview().oddities().getOrDefault(Oddity.UNFINISHED_STATE, 0L) == 0) {
      return;
    }
    Band band = Band.covering(bands);
    findSpans(band.timeline());
    if (!spans.isEmpty()) {
      Span last = spans.get(0);
      int category = last.half.category();
      if (Look.mpiCall(look.categories().get(category)).isPresent()
          && firstState(band, last.half.start(), last.right)
              >= Math.min(view.width(), last.right)) {
        int color = Colors.mix(look.theme().background(), look.color(category), 150);
        painter.fill(
            last.left, band.first(), last.right - last.left, band.last() - band.first(), color);
      }
    }
  }

  private void findSpans(int timeline) {
    halves.clear();
    sample(query, view, look, timeline, halves);
    spans.clear();
    int right = view.column(query.overview().lastsUntil(timeline));
    for (int i = halves.size() - 1; i >= 0 && right > 0; i--) {
      Drawable.Loose half = halves.get(i);
      if (half.kind() == Oddity.UNFINISHED_STATE) {
        int left = view.column(half.start());
        spans.add(new Span(half, left, right));
        right = left;
      }
    }
  }

  /** The column, up to {@code right}, at which a finished state would cover a label. */
  private int firstState(Band band, long start, int right) {
    TimeRange rest = new TimeRange(Math.max(start, view.range().from()), view.range().to());
    Cursor states = query.cursor(band.timeline(), DrawableKind.STATES, rest);
    return Math.min(
        view.width(), states.next() ? Math.min(right, view.column(states.start())) : right);
  }

  /** Paints the marks of the band that was last given to {@link #paintBehind}. */
  void paintMarks(Band band) {
    int size = Math.min(4, (band.last() - band.first()) / 2);
    int free = 0;
    if (band.last() - band.first() > 4 * RIBBON) {
      spans.forEach(span -> paintRibbon(band, span));
    }
    for (Drawable.Loose half : halves) {
      int x = view.column(half.start());
      if (x >= free) {
        // A message into a pause lacks its other half by design.
        int color = half.kind().isFault() ? look.theme().alarm() : look.theme().faint();
        for (int line = 0; line <= size; line++) {
          int y = band.last() - 1 - size + line;
          painter.fill(x - line - 1, y, 2 * line + 3, 1, look.theme().background());
          painter.fill(x - line, y, 2 * line + 1, 1, color);
        }
        free = x + MARK_SPACING;
      }
    }
  }

  /** A dashed line along the top keeps a state that never ended in sight where others cover it. */
  private void paintRibbon(Band band, Span span) {
    int width = span.right - span.left;
    painter.fill(span.left, band.first(), width, RIBBON, look.color(span.half.category()));
    painter.hatch(span.left, band.first(), width, RIBBON, look.theme().background());
  }
}
